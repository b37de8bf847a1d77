import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Model } from '../../src/model/model.ts';
import { writeUrdf } from '../../src/urdf/export/urdf/urdf.ts';
import { parseUrdf } from '../../src/urdf/parse.ts';
import { differences } from './differences.ts';

/** Whether urdfdom's program is on the PATH. */
export const HAS_CHECK_URDF = !spawnSync('check_urdf').error;

/** What `check_urdf` objects to. It exits with 0 after some errors, so its words count too. */
export function urdfdomFaults(text: string): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'wishbone-'));
  try {
    const file = join(folder, 'export.urdf');
    writeFileSync(file, text);
    const { status, stderr } = spawnSync('check_urdf', [file], { encoding: 'utf8' });
    return status === 0 && !/error/i.test(stderr) ? [] : [`check_urdf: ${stderr.trim()}`];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The export must read back as the same model, and pass `check_urdf` where that is installed. */
export function exportFaults(model: Model): string[] {
  const text = writeUrdf(model);
  const again = parseUrdf(text, 'export.urdf');
  // Hulls come from mesh files, which the text only names.
  const changes = differences(model, again).filter((change) => !change.includes('.hull: '));
  return [
    ...changes.slice(0, 5).map((change) => `the export differs at ${change}`),
    ...(HAS_CHECK_URDF ? urdfdomFaults(text) : []),
  ];
}
