// The linter's rules. Those on imports are made from the table of layers.

import { readdirSync } from 'node:fs';
import { defineConfig } from 'oxlint';

/**
 * Each part of `src` may import those that it names, and whatever they may. `sim` and the folders
 * beside it are one layer: they work on a `Car`, and `Simulation` calls them.
 */
const LAYERS = {
  math: [],
  trace: ['math'],
  model: ['math'],
  kinematics: ['model'],
  formats: ['model'],
  world: ['model'],
  urdf: ['kinematics'],
  design: ['urdf', 'formats'],
  sheets: ['design'],
  engine: ['trace', 'kinematics', 'world'],
  vehicle: ['engine'],
  stability: ['vehicle'],
  sim: ['urdf', 'formats', 'stability', 'linear', 'playback', 'rollout'],
  linear: ['sim'],
  playback: ['sim'],
  rollout: ['sim'],
  game: ['sim'],
  log: ['sim'],
  race: ['sim'],
  training: ['sim'],
  study: ['sheets', 'sim'],
  disk: ['urdf', 'formats', 'world'],
  threads: ['sim'],
  view: ['sim'],
  'index.ts': ['game', 'log', 'race', 'study', 'training'],
  'bundled.ts': ['urdf', 'formats', 'world'],
  'three.ts': ['view'],
  'node.ts': ['disk', 'threads'],
  app: ['game', 'log', 'race', 'study', 'training', 'view'],
  cli: ['index.ts', 'disk', 'threads', 'validate'],
};

/** Libraries that tie code to a platform or an engine, and the only parts that may use them. */
const LIBRARIES = [
  {
    group: ['node:*', 'commander', 'playwright-core'],
    users: ['disk', 'threads', 'cli', 'node.ts'],
    message: 'This code must run in a page.',
  },
  {
    group: ['three', 'three/**', 'urdf-loader'],
    users: ['view', 'app', 'three.ts'],
    message: 'Only the code that draws needs three.js.',
  },
  {
    group: ['@dimforge/*'],
    users: ['engine', 'game'],
    message: 'Rapier stays behind the engine interface.',
  },
];

/** Parts that may use only some of a folder below them. */
const NARROWED = {
  world: {
    group: ['**/model/**', '!**/model/errors.ts', '!**/model/options.ts'],
    message: 'A world knows nothing of the model but its errors and its checks of options.',
  },
  vehicle: {
    group: ['**/engine/*/**'],
    message: 'Force elements know only the engine interface.',
  },
};

/** Platforms differ in the last bits of these, so a run takes them from `src/math`. */
const INEXACT = `sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
  exp expm1 log log2 log10 log1p pow cbrt hypot random`.split(/\s+/);

function reachOf(part) {
  const reach = new Set([part]);
  for (const each of reach) for (const next of LAYERS[each] ?? []) reach.add(next);
  return reach;
}

function restricted(files, patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

/** A path leaves a part by as many `../` as its file is deep, so there is a rule for each depth. */
function rulesOf(part) {
  if (!LAYERS[part]) throw new Error(`src/${part} is missing from LAYERS in oxlint.config.mjs`);
  const reach = reachOf(part);
  const allowed = [...reach].map((name) => (name === 'validate' ? '../validate' : name));
  const barred = [...Object.keys(LAYERS), '../validate', '../tools', '../examples']
    .filter((name) => !allowed.includes(name))
    .join('|')
    .replaceAll('.', '\\.');
  const patternsFrom = (toSource) => [
    {
      regex: `^${toSource}(${barred})(/|$)`,
      message: `src/${part} may use only ${[...reach].join(', ')}.`,
    },
    ...LIBRARIES.flatMap(({ users, ...pattern }) => (users.includes(part) ? [] : pattern)),
    ...(part in NARROWED ? [NARROWED[part]] : []),
  ];
  if (part.endsWith('.ts')) return restricted([`src/${part}`], patternsFrom('(\\./)?'));
  const depths = filesIn(`src/${part}`, true).map((file) => file.split(/[/\\]/).length);
  return [...new Set(depths)].map((depth) =>
    restricted([`src/${part}${'/*'.repeat(depth)}`], patternsFrom(`(\\.\\./){${depth}}`)),
  );
}

function filesIn(folder, recursive) {
  return readdirSync(new URL(folder, import.meta.url), { recursive });
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import'],
  categories: { correctness: 'error', suspicious: 'error' },
  ignorePatterns: ['dist'],
  rules: {
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'import/no-named-as-default-member': 'off',
    'no-restricted-globals': ['error', 'window', 'document'],
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-explicit-any': 'error',
    'unicorn/consistent-function-scoping': 'off',
    'unicorn/require-post-message-target-origin': 'off',
  },
  overrides: [
    ...filesIn('src', false)
      .filter((name) => !name.startsWith('.') && !name.endsWith('.test.ts'))
      .flatMap(rulesOf),
    restricted(
      ['validate/**', 'examples/**'],
      [
        {
          group: ['**/src/**', '!**/src/index.ts', '**/tools/**', '@dimforge/*'],
          message: 'Use the public API, src/index.ts, only.',
        },
      ],
    ),
    restricted(
      ['examples/game/**'],
      [{ group: ['**/src/**'], message: "Use the package's entries only." }],
    ),
    {
      files: ['src/{view,app}/**', 'examples/game/**'],
      rules: { 'no-restricted-globals': 'off' },
    },
    {
      files: [
        'src/{math,trace,model,urdf,kinematics,vehicle,sim,rollout,playback,engine,game,race,training}/**',
        'src/world/*.ts',
      ],
      rules: {
        'no-restricted-properties': [
          'error',
          ...INEXACT.map((property) => ({ object: 'Math', property })),
        ],
      },
    },
    {
      files: ['**/*.test.ts', '**/testing/**', '**/*.mjs'],
      rules: {
        'no-restricted-imports': 'off',
        'no-restricted-properties': 'off',
        'typescript/explicit-function-return-type': 'off',
      },
    },
  ],
});
