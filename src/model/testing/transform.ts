// Copies of a model that are the same machine in other terms, for tests of what must not matter.

import { rotateTensor } from '../../math/mat3.ts';
import { compose, invert, toInner, type Pose } from '../../math/pose.ts';
import { conjugate, multiply, normalizeQuat, unrotate, type Quat } from '../../math/quat.ts';
import { scale, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Coordinate, Geometry, Joint, Link, Model, Shape } from '../model.ts';
import type { VehicleSettings } from '../settings.ts';
import type { SuspensionSettings, Table } from '../suspension.ts';

/** The power of the length scale by which each setting grows. Absent ones are pure numbers. */
const SETTING_POWERS: Record<string, number> = {
  radius: 1,
  width: 1,
  radialStiffness: 2,
  lateralStiffness: 2,
  longitudinalStiffness: 2,
  radialDamping: 2.5,
  lateralDamping: 2.5,
  longitudinalDamping: 2.5,
  ratedLoad: 3,
  pneumaticTrail: 1,
  torque: 4,
  handbrakeTorque: 4,
  power: 3.5,
  topSpeed: 0.5,
  reverseSpeed: 0.5,
  dragArea: 2,
  downforceArea: 2,
};

const POWER_POWERS: Record<string, number> = {
  ...SETTING_POWERS,
  curveRpm: -0.5,
  idleRpm: -0.5,
  limitRpm: -0.5,
  launchRpm: -0.5,
  curveTorque: 4,
  brakingTorque: 4,
  regenerationTorque: 4,
  preload: 4,
  inertia: 5,
  shiftTime: 0.5,
  rightingDelay: 0.5,
};

function scalePower(power: VehicleSettings['power'], factor: number): VehicleSettings['power'] {
  const sections = Object.entries(power ?? {}).map(([name, section]) => {
    const fields = Object.entries(section).map(([key, value]) => {
      const grow = (part: number): number => part * factor ** POWER_POWERS[key];
      if (!(key in POWER_POWERS)) return [key, value];
      return [key, Array.isArray(value) ? value.map(grow) : grow(value as number)];
    });
    return [name, Object.fromEntries(fields)];
  });
  return Object.fromEntries(sections);
}

/** The same for a joint whose coordinate has the power `p`. Energy has the fourth. */
function jointPowers(p: number): Record<string, number> {
  const effort = 4 - p;
  return {
    lower: p,
    upper: p,
    length: p,
    effortLimit: effort,
    friction: effort,
    force: effort,
    stiffness: effort - p,
    damping: effort - p + 0.5,
    armature: effort - p + 1,
  };
}

function scaleFields<T extends object>(fields: T, factor: number, powers = SETTING_POWERS): T {
  const scaled = Object.entries(fields).map(([key, value]) =>
    key in powers && value !== undefined ? [key, value * factor ** powers[key]] : [key, value],
  );
  return Object.fromEntries(scaled);
}

/** For springs and dampers on slides. */
function scaleSuspension(old: SuspensionSettings, factor: number): SuspensionSettings {
  const powers = {
    endStiffness: 2,
    bump: 2.5,
    rebound: 2.5,
    fastBump: 2.5,
    fastRebound: 2.5,
    knee: 0.5,
    stiffness: 4,
  };
  const scalePart = <Part extends { table?: Table }>(part: Part, across: number): Part => ({
    ...scaleFields(part, factor, powers),
    ...(part.table && {
      table: part.table.map(([x, y]) => [x * factor ** across, y * factor ** 3]),
    }),
  });
  return {
    springs: old.springs.map((spring) => scalePart(spring, 1)),
    dampers: old.dampers.map((damper) => scalePart(damper, 0.5)),
    bars: old.bars.map((bar) => scaleFields(bar, factor, powers)),
  };
}

function scaleGeometry(geometry: Geometry, factor: number): Geometry {
  if (geometry.type === 'box') return { ...geometry, size: scale(geometry.size, factor) };
  if (geometry.type === 'mesh') return { ...geometry, scale: scale(geometry.scale, factor) };
  return scaleFields(geometry, factor, { radius: 1, length: 1 });
}

/**
 * A dynamically similar model under the same gravity: lengths grow by `factor`, masses by its
 * cube and times by its square root.
 */
export function scaleModel(model: Model, factor: number): Model {
  const pose = (p: Pose): Pose => ({ ...p, position: scale(p.position, factor) });
  const shape = (s: Shape): Shape => ({
    origin: pose(s.origin),
    geometry: scaleGeometry(s.geometry, factor),
  });
  // The power of length in a joint's coordinate.
  const power = (joint: number): number => (model.joints[joint].type === 'prismatic' ? 1 : 0);
  const coordinate = (q: Coordinate, joint: number): Coordinate =>
    typeof q === 'number' ? q * factor ** power(joint) : q;

  const links = model.links.map((link): Link => {
    const [x, y, z] = link.inertia.map((row) => scale(row, factor ** 5));
    return {
      ...link,
      mass: link.mass * factor ** 3,
      com: scale(link.com, factor),
      inertia: [x, y, z],
      collisions: link.collisions.map(shape),
      visuals: link.visuals.map(shape),
    };
  });
  const joints = model.joints.map((joint, index): Joint => {
    const own = power(index);
    const { mimic } = joint;
    return {
      ...scaleFields(joint, factor, jointPowers(own)),
      origin: pose(joint.origin),
      springRest: coordinate(joint.springRest, index),
      ...(mimic && {
        mimic: scaleFields(mimic, factor, { multiplier: own - power(mimic.leader), offset: own }),
      }),
    };
  });
  const { tyres, drive, brakes, steering, aero, stops } = model.settings;
  const steeringPower = steering.joint === undefined ? 0 : power(steering.joint);
  const settings: VehicleSettings = {
    tyres: tyres.map((tyre) => scaleFields(tyre, factor)),
    drive: scaleFields(drive, factor),
    brakes: scaleFields(brakes, factor),
    aero: scaleFields(aero, factor),
    power: scalePower(model.settings.power, factor),
    steering: scaleFields(steering, factor, jointPowers(steeringPower)),
    stops: stops.map((stop) => scaleFields(stop, factor, jointPowers(power(stop.joint)))),
    ...(model.settings.suspension && {
      suspension: scaleSuspension(model.settings.suspension, factor),
    }),
  };
  const closures = model.closures.map((closure) => ({
    ...closure,
    anchor1: scale(closure.anchor1, factor),
    anchor2: scale(closure.anchor2, factor),
  }));
  const nominal = {
    base: pose(model.nominal.base),
    coordinates: model.nominal.coordinates.map(coordinate),
  };
  return { ...model, links, joints, closures, nominal, settings };
}

/** Seeded numbers from -1 to 1. */
function randomNumbers(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) / 2 ** 31;
  };
}

/**
 * The same machine at the same place in the world, with other names, every link's frame turned at
 * random and moved where its joint allows, and about half of the joint axes reversed. Links and
 * joints keep their indices.
 */
export function reframeModel(model: Model, seed: number): Model {
  const random = randomNumbers(seed);
  const reach = 0.1 * Math.max(0, ...model.joints.flatMap((j) => j.origin.position.map(Math.abs)));
  const shift = (joint?: Joint): Vec3 => {
    if (joint?.type === 'spherical') return ZERO;
    if (joint?.type === 'revolute') return scale(joint.axis, reach * random());
    return scale([random(), random(), random()], reach);
  };
  // Each link's new frame in its old one.
  const frames = model.links.map((_, link): Pose => ({
    position: shift(model.joints[link - 1]),
    quaternion: normalizeQuat([random(), random(), random(), random()]),
  }));
  const signs = model.joints.map(({ type }) => (type !== 'fixed' && random() < 0 ? -1 : 1));
  const coordinate = (q: Coordinate, joint: number): Coordinate => {
    const turn: Quat = frames[joint + 1].quaternion;
    return typeof q === 'number' ? signs[joint] * q : multiply(conjugate(turn), multiply(q, turn));
  };

  const links = model.links.map((link, index): Link => {
    const back = invert(frames[index]);
    const shape = (s: Shape): Shape => ({ ...s, origin: compose(back, s.origin) });
    return {
      ...link,
      name: `part_${index}`,
      com: toInner(frames[index], link.com),
      inertia: rotateTensor(back.quaternion, link.inertia),
      collisions: link.collisions.map(shape),
      visuals: link.visuals.map(shape),
    };
  });
  const joints = model.joints.map((joint, index): Joint => {
    const sign = signs[index];
    const frame = frames[joint.child];
    const { mimic } = joint;
    return {
      ...joint,
      name: `mate_${index}`,
      origin: compose(invert(frames[joint.parent]), compose(joint.origin, frame)),
      axis: scale(unrotate(frame.quaternion, joint.axis), sign),
      lower: sign > 0 ? joint.lower : -joint.upper,
      upper: sign > 0 ? joint.upper : -joint.lower,
      springRest: coordinate(joint.springRest, index),
      ...(mimic && {
        mimic: {
          leader: mimic.leader,
          multiplier: mimic.multiplier * sign * signs[mimic.leader],
          offset: mimic.offset * sign,
        },
      }),
    };
  });
  const closures = model.closures.map((closure, index) => ({
    ...closure,
    name: `closure_${index}`,
    anchor1: toInner(frames[closure.link1], closure.anchor1),
    anchor2: toInner(frames[closure.link2], closure.anchor2),
    axes: closure.axes.map((axis) => unrotate(frames[closure.link1].quaternion, axis)),
  }));
  const stops = model.settings.stops.map((stop) => {
    if (signs[stop.joint] > 0) return stop;
    return { ...stop, limit: stop.limit === 'lower' ? ('upper' as const) : ('lower' as const) };
  });
  const nominal = {
    base: compose(model.nominal.base, frames[0]),
    coordinates: model.nominal.coordinates.map(coordinate),
  };
  return { ...model, links, joints, closures, nominal, settings: { ...model.settings, stops } };
}
