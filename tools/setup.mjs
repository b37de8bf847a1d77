// Brings a checkout up to date before a script runs: installs the packages if the lock file
// changed and, with --build, compiles the program and the page if a source did. --browser gets
// Chromium for the tests. Plain JavaScript, because it runs before anything is installed. It writes
// to standard error only, so that `--json` output stays clean.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = join(dirname(fileURLToPath(import.meta.url)), '..');

function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

/** The files under these folders, without the tests and their helpers. */
function filesIn(...folders) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const isTest = (path) => path.endsWith('.test.ts') || path.split(sep).includes('testing');
  return paths.filter((path) => !isTest(path) && statSync(join(root, path)).isFile()).toSorted();
}

function succeeds(command) {
  return spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status === 0;
}

function run(command) {
  if (!succeeds(command)) {
    console.error(`Set-up failed: "${command}" did not succeed.`);
    process.exit(2);
  }
}

/** Runs `action` unless the stamp file shows that it already ran on these very inputs. */
function whenChanged(stamp, inputs, action) {
  const stampPath = join(root, stamp);
  const current = fingerprint(inputs);
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === current) return;
  // An action that fails half way must not leave the old stamp vouching for its output.
  rmSync(stampPath, { force: true });
  action();
  writeFileSync(stampPath, current);
}

/** The browser tests need Chromium. As root on Debian it is installed; elsewhere they say how. */
async function provideBrowser() {
  const { findBrowser } = await import('../dist/src/cli/screenshot/browser.js');
  if (process.env.CHROME_PATH || findBrowser()) return;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  console.error('Installing Chromium for the browser tests...');
  const install = 'apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core';
  if (!succeeds(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive ${install}`)) {
    console.error('Chromium could not be installed.');
  }
}

whenChanged('node_modules/.installed', ['package-lock.json'], () => {
  // npm runs `prepare` at the end of an installation of its own, as well as before packing.
  const isInstalled = existsSync(join(root, 'node_modules', 'vite'));
  if (
    isInstalled &&
    process.env.npm_lifecycle_event === 'prepare' &&
    process.env.npm_command !== 'pack'
  )
    return;
  console.error('Installing packages...');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
});

if (process.argv.includes('--build')) {
  const settings = ['package-lock.json', 'tsconfig.json'];
  const compiled = ['src', 'validate', 'tools'];
  const sources = filesIn(...compiled).filter((file) => file.endsWith('.ts'));
  whenChanged('dist/.built', [...settings, ...sources], () => {
    console.error('Building...');
    for (const name of compiled) rmSync(join(root, 'dist', name), { recursive: true, force: true });
    run('npx --no-install tsc --noCheck');
  });
  const embedded = ['tools/embed.ts', 'tools/foxglove.ts', ...filesIn('rsc')];
  whenChanged('dist/.embedded', [...settings, ...embedded], () => {
    run('node dist/tools/embed.js');
  });
  whenChanged('dist/page/.built', [...settings, 'vite.config.ts', ...filesIn('src', 'rsc')], () => {
    console.error('Building the page...');
    run('npx --no-install vite build');
  });
}

if (process.argv.includes('--browser')) await provideBrowser();
