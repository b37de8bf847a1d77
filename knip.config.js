// Knip looks for files, exports and packages that nothing uses. It finds the package's entries, the
// tests and the other tools' configurations itself.

export default {
  entry: [
    'src/app/main.ts',
    'src/engine/testing/figures.ts',
    'tools/*.ts',
    'tools/{bench,mutations}/main.ts',
    'tools/package/*.ts',
    'examples/*.ts',
    'examples/game/main.ts',
  ],
  // Style sheets import each other, and the typeface.
  compilers: { css: (text) => (text.match(/(?<=@)import [^;]+;/g) ?? []).join('\n') },
  // `.ci/package` runs it.
  ignoreDependencies: ['publint'],
  // `.ci/public` installs it, from conda-forge.
  ignoreBinaries: ['check_urdf'],
};
