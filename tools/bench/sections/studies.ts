import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadModel } from '../../../src/disk/files.ts';
import { urdfPath } from '../../../src/disk/paths.ts';
import { suspensionCurves } from '../../../src/kinematics/curves/curves.ts';
import { InputError } from '../../../src/model/errors.ts';
import { vehicleSubject } from '../../../src/study/curves/vehicle-subject.ts';
import { describeVehicle } from '../../../src/vehicle/describe/describe.ts';
import { atMost, figure, type BenchOptions } from '../report.ts';

const REPEATS = 41;
const CASES = 100;

export async function benchCurves({ urdf }: BenchOptions): Promise<string[]> {
  const model = loadModel(urdf);
  const subject = vehicleSubject(model, describeVehicle(model));
  const times = Array.from({ length: REPEATS }, () => {
    const started = performance.now();
    suspensionCurves(subject);
    return performance.now() - started;
  });
  const median = times.toSorted((a, b) => a - b)[(REPEATS - 1) / 2];
  const { corner, bump, roll, steer } = suspensionCurves(subject);
  return [
    `Curves: corner ${corner}, ${bump.length + roll.length + steer.length} poses in bump, roll and steer`,
    `  ms for the first call: ${figure(times[0])}`,
    `  ms, the median of ${REPEATS}: ${atMost(median, 50)}`,
  ];
}

/** Each case has another mass, and all have one geometry. */
export async function benchSweep({ urdf }: BenchOptions): Promise<string[]> {
  const [root] = loadModel(urdf).links;
  const masses = { from: 0.8 * root.mass, to: 1.2 * root.mass, steps: CASES };
  const study = {
    car: urdfPath(urdf),
    run: { scenario: 'step-steer', seconds: 5 },
    vary: { [`link[${root.name}]/inertial/mass/value`]: masses },
  };
  const folder = mkdtempSync(join(tmpdir(), 'wishbone-'));
  writeFileSync(join(folder, 'study.json'), JSON.stringify(study));
  const main = fileURLToPath(new URL('../../../src/cli/main.js', import.meta.url));
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [main, 'sweep', 'study.json', '--json'],
    {
      cwd: folder,
      encoding: 'utf8',
    },
  );
  const seconds = (performance.now() - started) / 1000;
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new InputError(`the sweep failed: ${stderr.trim()}`);
  return [
    `Sweep: ${CASES} cars through a step steer of 5 s, of which ${JSON.parse(stdout).failed} failed`,
    `  s for the whole command, on all cores: ${atMost(seconds, 30)}`,
  ];
}
