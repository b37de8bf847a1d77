// Brings a checkout up to date before a script runs: installs the packages if the lock file
// changed and, with --build, compiles if a source did. Plain JavaScript, because it runs before
// anything is installed. It writes to standard error only, so that `--json` output stays clean.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = join(dirname(fileURLToPath(import.meta.url)), '..');

function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

function sourceFiles() {
  const files = ['src', 'validate', 'tools'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  return files.filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts')).toSorted();
}

function run(command) {
  const result = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (result.status !== 0) {
    console.error(`Set-up failed: "${command}" did not succeed.`);
    process.exit(2);
  }
}

/** Runs `action` unless the stamp file shows that it already ran on these very inputs. */
function whenChanged(stamp, inputs, action) {
  const stampPath = join(root, stamp);
  const current = fingerprint(inputs);
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === current) return;
  action();
  writeFileSync(stampPath, current);
}

whenChanged('node_modules/.installed', ['package-lock.json'], () => {
  console.error('Installing packages...');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
});

if (process.argv.includes('--build')) {
  whenChanged('dist/.built', ['package-lock.json', 'tsconfig.json', ...sourceFiles()], () => {
    console.error('Building...');
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    run('npx --no-install tsc --noCheck');
  });
}
