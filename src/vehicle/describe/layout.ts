// Where the front is, and each wheel's place on the vehicle.

import { toInner, type Pose } from '../../math/pose.ts';
import { fromAxes } from '../../math/quat.ts';
import { mean, sum } from '../../math/scalar.ts';
import { addScaled, cross, dot, normalize, reject, scale, sub } from '../../math/vec3.ts';
import { UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { Wheel } from '../vehicle.ts';
import { NotAVehicle } from './not-a-vehicle.ts';
import type { Rest } from './rests.ts';
import type { RoadWheel } from './road-wheel.ts';

type Place = Pick<Wheel, 'label' | 'axle' | 'side' | 'position'>;

export interface WheelLayout {
  /** The vehicle frame in the world. */
  readonly frame: Pose;
  /** One for each wheel, in the order given. */
  readonly places: readonly Place[];
  /** m, the x of each axle, front first. */
  readonly axles: readonly number[];
  readonly wheelbase: number;
  readonly track: number;
}

/** Of the tyre radius: wheels closer than this fore and aft share an axle. */
const SAME_AXLE = 0.5;
/** Of the most that it could: a lean of the steering towards one end that is less tells nothing. */
const LEAST_LEAN = 0.25;

function vehicleFrame(wheels: readonly RoadWheel[], yawRates: readonly number[]): Pose {
  // Steered wheels may stand at an angle. Toe and camber cancel between left and right.
  const fixed = wheels.filter((_, i) => yawRates[i] === 0);
  const across = (fixed.length > 0 ? fixed : wheels).reduce(
    (total, { axis }) => addScaled(total, axis, Math.sign(dot(axis, total)) || 1),
    ZERO,
  );
  const rolling = cross(normalize(reject(across, UNIT_Z)), UNIT_Z);
  const origin: Vec3 = [
    mean(wheels.map(({ centre }) => centre[0])),
    mean(wheels.map(({ centre }) => centre[1])),
    mean(wheels.map(({ contact }) => contact[2])),
  ];

  const turning = yawRates.map(Math.abs);
  const leans = wheels.map(({ centre }, i) => turning[i] * dot(sub(centre, origin), rolling));
  const lean = sum(leans);
  const steeredEnd = Math.abs(lean) > LEAST_LEAN * sum(leans.map(Math.abs));
  const nearestX = Math.abs(rolling[0]) > 1e-6 ? rolling[0] : rolling[1];
  const forward = scale(rolling, Math.sign(steeredEnd ? lean : nearestX));
  return { position: origin, quaternion: fromAxes(forward, cross(UNIT_Z, forward), UNIT_Z) };
}

/** `yawRates` tell how much the steering turns each wheel. */
export function layOut(
  model: Model,
  wheels: readonly RoadWheel[],
  yawRates: readonly number[],
  rests: readonly Rest[],
): WheelLayout {
  const frame = vehicleFrame(wheels, yawRates);
  const positions = wheels.map(({ centre }) => toInner(frame, centre));
  const tolerance = SAME_AXLE * mean(wheels.map(({ radius }) => radius));

  const rows: Vec3[][] = [];
  for (const position of positions.toSorted((a, b) => b[0] - a[0])) {
    const row = rows.at(-1);
    if (row && row[0][0] - position[0] < tolerance) row.push(position);
    else rows.push([position]);
  }
  const axles = rows.map((row) => mean(row.map(([x]) => x)));
  const widths = rows.map((row) => row.map(([, y]) => y));
  const track = Math.max(...widths.map((ys) => Math.max(...ys) - Math.min(...ys)));
  if ((rows.length < 2 && rests.length === 0) || track < tolerance) {
    throw new NotAVehicle(
      `its ${wheels.length} wheels stand in one line, and cannot hold it up`,
      model.source,
    );
  }

  const taken = new Map<string, number>();
  const places = positions.map((position): Place => {
    const axle = rows.findIndex((row) => row.includes(position));
    const side = position[1] > -1e-6 * track ? 'left' : 'right';
    const end = axle === 0 ? 'f' : axle === rows.length - 1 ? 'r' : `m${axle}`;
    const name = end + side[0];
    // Twin wheels would otherwise share a label.
    const nth = (taken.get(name) ?? 0) + 1;
    taken.set(name, nth);
    return { label: nth > 1 ? name + nth : name, axle, side, position };
  });
  const wheelbase = axles[0] - axles[axles.length - 1] || Math.max(...rests.map((r) => r.lever));
  return { frame, places, axles, wheelbase, track };
}
