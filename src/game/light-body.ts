// Builds a light car in a game's world. The body's frame is the vehicle frame.

import type RAPIER from '@dimforge/rapier3d-compat';
import { collidersOf } from '../engine/colliders.ts';
import { describeCollider } from '../engine/rapier/colliders.ts';
import { toRotation, toVector } from '../engine/rapier/library.ts';
import { principalAxes } from '../math/mat3.ts';
import { combineMasses } from '../model/mass.ts';
import { compose, invert } from '../math/pose.ts';
import { clamp } from '../math/scalar.ts';
import { addScaled, UNIT_Z } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import { designOf } from '../sim/design.ts';
import type { Host } from './frame.ts';
import type { LightParameters } from './light-parameters.ts';

/** A ray starts this many radii above its wheel's centre, which is also the travel in bump. */
export const RAY_START = 0.6;

/** The most that a spring may turn its mass through in a frame, rad. A stiffer one would ring. */
const STIFFEST = 0.7;

/** As shares of critical damping. */
const LEAST_DAMPING = 0.15;
const MOST_DAMPING = 0.7;

type Place = Pick<Host, 'rapier' | 'world'>;

export function createLightBody(
  { rapier, world }: Place,
  model: Model,
  { stance, links }: LightParameters,
  groups: number,
): RAPIER.RigidBody {
  const poses = links.map((pose) => compose(invert(stance), pose));
  const { mass, com, inertia } = combineMasses(model.links, poses);
  const { values, frame } = principalAxes(inertia);
  const description = rapier.RigidBodyDesc.dynamic()
    .setCanSleep(false)
    .setAdditionalMassProperties(mass, toVector(com), toVector(values), toRotation(frame));
  const body = world.createRigidBody(description);
  const colliders = collidersOf(designOf(model).mechanism.model, []);
  for (const { shape, origin } of colliders.filter((collider) => collider.body === 0)) {
    world.createCollider(describeCollider(rapier, shape, groups, compose(poses[0], origin)), body);
  }
  body.recomputeMassPropertiesFromColliders();
  return body;
}

export function createController(
  { world }: Place,
  model: Model,
  { wheels }: LightParameters,
  body: RAPIER.RigidBody,
): RAPIER.DynamicRayCastVehicleController {
  const { vehicle } = designOf(model);
  const controller = world.createVehicleController(body);
  controller.indexUpAxis = 2;
  controller.setIndexForwardAxis = 0;
  const weight = wheels.reduce((total, { load }) => total + load, 0);
  wheels.forEach(({ centre, radius, load, ...spring }, i) => {
    // A wheel that carries nothing at rest has no rate to measure.
    const carried = vehicle.mass * Math.max(load / weight, 0.01);
    const stiffest = carried * (STIFFEST / world.timestep) * (STIFFEST / world.timestep);
    const rate = spring.rate > 0 ? Math.min(spring.rate, stiffest) : stiffest;
    const critical = 2 * Math.sqrt(rate * carried);
    const damping = critical * clamp(spring.damping / critical || 0, LEAST_DAMPING, MOST_DAMPING);
    const bump = RAY_START * radius;
    const start = toVector(addScaled(centre, UNIT_Z, bump));
    const unloaded = bump + load / rate;
    controller.addWheel(start, toVector([0, 0, -1]), toVector([0, -1, 0]), unloaded, radius);
    // Rapier multiplies these by the body's mass.
    controller.setWheelSuspensionStiffness(i, rate / vehicle.mass);
    controller.setWheelSuspensionCompression(i, damping / vehicle.mass);
    controller.setWheelSuspensionRelaxation(i, damping / vehicle.mass);
    controller.setWheelMaxSuspensionTravel(i, unloaded);
    controller.setWheelMaxSuspensionForce(i, 10 * weight);
    controller.setWheelFrictionSlip(i, vehicle.wheels[i].tyre.grip);
  });
  return controller;
}
