// How each body moves in a mode, in the axes of the ground under the car.

import { bodyPose } from '../../engine/motion.ts';
import type { StateEquations } from '../../linear/equations.ts';
import { rotateTensor, times } from '../../math/mat3.ts';
import { compose, invert, type Pose } from '../../math/pose.ts';
import { unrotate } from '../../math/quat.ts';
import { addScaled, readVec3, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { Complex } from './eigen.ts';

/** The velocity of a body's centre of mass, and its angular velocity. */
type Twist = readonly [linear: Vec3, angular: Vec3];

/** For each body: in phase, and a quarter of a cycle later. Its size is arbitrary. */
export type ModeShape = readonly (readonly [Twist, Twist])[];

/** For each body, its kinetic energy over a cycle: along x, y and z, then about them. */
export type Energies = readonly (readonly number[])[];

export function energiesOf({ links }: Model, poses: readonly Pose[], shape: ModeShape): Energies {
  return links.map(({ mass, inertia }, body) => {
    const tensor = rotateTensor(poses[body].quaternion, inertia);
    const [now, later] = shape[body].map(([linear, angular]) => [
      ...linear.map((speed) => mass * speed * speed),
      ...times(tensor, angular).map((momentum, axis) => momentum * angular[axis]),
    ]);
    return now.map((energy, i) => energy + later[i]);
  });
}

export interface Bodies {
  /** Of their link frames, in the steady state. */
  readonly poses: readonly Pose[];
  shapeOf(vector: readonly Complex[]): ModeShape;
}

export function bodiesOf(equations: StateEquations): Bodies {
  const { states, root, probe } = equations;
  const { engine, description } = probe.car;
  const { model } = description.mechanism;
  const twistsAt = (changes: readonly number[]): Vec3[][] => {
    equations.displace(changes);
    engine.complete();
    const { velocity, angularVelocity } = engine.motion;
    return model.links.map((_, body) =>
      [velocity, angularVelocity].map((all) => unrotate(root.ground, readVec3(all, 3 * body))),
    );
  };
  // Velocities are linear in the speeds, so a whole unit of each is exact.
  const moved = states.map(({ kind }, at) =>
    kind === 'speed' ? twistsAt(states.map((_, i) => Number(i === at))) : undefined,
  );
  const still = twistsAt([]);
  const toGround = invert({ position: ZERO, quaternion: root.ground });
  const poses = model.links.map((_, body) =>
    compose(toGround, bodyPose(model, engine.motion, body)),
  );
  const twistOf = (amounts: readonly number[], body: number): Twist => {
    const [linear, angular] = [0, 1].map((part) =>
      moved.reduce<Vec3>(
        (all, own, i) =>
          own ? addScaled(all, sub(own[body][part], still[body][part]), amounts[i]) : all,
        ZERO,
      ),
    );
    return [linear, angular];
  };
  const shapeOf = (vector: readonly Complex[]): ModeShape => {
    const [now, later] = [vector.map(([real]) => real), vector.map(([, imaginary]) => -imaginary)];
    return poses.map((_, body) => [twistOf(now, body), twistOf(later, body)]);
  };
  return { poses, shapeOf };
}
