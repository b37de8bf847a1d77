import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compose, IDENTITY, invert, type Pose } from '../../math/pose.ts';
import { assemble } from '../../kinematics/assemble.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Telemetry } from '../../sim/api.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { decodeCircuit } from '../../world/circuit-file.ts';
import type { Frame } from '../frame.ts';

/** By path, since jsdom's URL is not one that Node can open. */
export function resource(path: string) {
  return new Uint8Array(readFileSync(join(import.meta.dirname, '../../../rsc', path)));
}

export function loadCircuit() {
  return decodeCircuit(resource('circuit/circuit.bin'));
}

/** The bundled buggy, after `edit` has changed its text. */
export function loadBuggy(edit = (text: string) => text) {
  const urdfText = edit(new TextDecoder().decode(resource('offroad_buggy/buggy.urdf')));
  const parsed = parseUrdf(urdfText, 'buggy.urdf');
  const model = { ...parsed, nominal: assemble(parsed) };
  return { urdfText, model, vehicle: describeVehicle(model) };
}

export type Car = ReturnType<typeof loadBuggy>;

/** The car at its nominal pose, rolling on packed dirt, with its vehicle frame at `pose`. */
export function frameOf(
  { model, vehicle }: Car,
  { pose = IDENTITY as Pose, time = 0, speed = 0, wheel = {} } = {},
): Frame {
  const nominal = linkPoses(model.joints, model.nominal);
  const move = compose(pose, invert(compose(nominal[0], vehicle.frame)));
  const wheels = vehicle.wheels.map(({ position: [x, y], tyre }) => ({
    contactPoint: compose(pose, { ...IDENTITY, position: [x, y, 0] }).position,
    force: [0, 0, 2000],
    load: 2000,
    slip: 0,
    spin: speed / tyre.radius,
    surface: 'packed dirt',
    ...wheel,
  }));
  const telemetry = { time, pose, speed, velocity: [speed, 0, 0], upright: true, wheels };
  return {
    links: nominal.map((link) => compose(move, link)),
    props: [],
    telemetry: telemetry as unknown as Telemetry,
  };
}
