// Measures a car from its URDF alone. Wheels are moved by their lower arms and loads come from
// energy, where the generator moves the damper rods and balances forces.

import { readFileSync } from 'node:fs';
import { assemble } from '../../kinematics/assemble.ts';
import { toOuter } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { DEGREE, GRAVITY, sum } from '../../math/scalar.ts';
import { addScaled, normalize, reject, UNIT_Y, UNIT_Z } from '../../math/vec3.ts';
import { combineMasses } from '../../model/mass.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';

export const FOLDER = new URL('../../../rsc/offroad_buggy/', import.meta.url);
export const CORNERS = ['fl', 'fr', 'rl', 'rr'];

export function readText(file: string) {
  return readFileSync(new URL(file, FOLDER), 'utf8');
}

export function linkIndex(model: Model, name: string) {
  const index = model.links.findIndex((link) => link.name === name);
  if (index < 0) throw new Error(`no link ${name}`);
  return index;
}

export function jointOf(model: Model, link: string) {
  return model.joints[linkIndex(model, link) - 1];
}

export function wholeCar(model: Model) {
  return combineMasses(model.links, linkPoses(model.joints, model.nominal));
}

/** One corner, with the joints of the named links held and the rack centred unless it is named. */
export function poseCorner(model: Model, corner: string, held: Record<string, number> = {}) {
  const entries = Object.entries({ rack: 0, ...held });
  const indexed = entries.map(([link, value]) => [linkIndex(model, link) - 1, value] as const);
  const configuration = assemble(model, new Map(indexed));
  const poses = linkPoses(model.joints, configuration);
  const wheel = poses[linkIndex(model, `${corner}_wheel`)];
  const axle = rotate(wheel.quaternion, UNIT_Y);
  const up = normalize(reject(UNIT_Z, axle));
  const coordinate = (joint: number) => configuration.coordinates[joint] as number;

  const gravity = model.links.map(({ mass, com }, i) => mass * GRAVITY * toOuter(poses[i], com)[2]);
  const springs = model.joints.map(({ stiffness, springRest }, i) =>
    stiffness > 0 ? (stiffness * (coordinate(i) - (springRest as number)) ** 2) / 2 : 0,
  );
  return {
    poses,
    centre: wheel.position,
    contact: addScaled(wheel.position, up, -model.settings.tyres[0].radius!),
    steerDeg: Math.atan2(-axle[0], axle[1]) / DEGREE,
    camberDeg: (-Math.sign(wheel.position[1]) * Math.asin(axle[2])) / DEGREE,
    extension: coordinate(linkIndex(model, `${corner}_damper_rod`) - 1),
    energy: sum(gravity) + sum(springs),
  };
}

/** A corner's loads and rates at ride height. */
export function measureRide(model: Model, corner: string) {
  const [a, b, c] = [-0.002, 0, 0.002].map((angle) =>
    poseCorner(model, corner, { [`${corner}_lower_arm`]: angle }),
  );
  const slope = (from: typeof a, to: typeof a, key: 'energy' | 'extension') =>
    (to[key] - from[key]) / (to.contact[2] - from.contact[2]);
  const rod = jointOf(model, `${corner}_damper_rod`);
  const tyreRate = model.settings.tyres[0].radialStiffness!;

  const motionRatio = -slope(a, c, 'extension');
  const wheelRate =
    (2 * (slope(b, c, 'energy') - slope(a, b, 'energy'))) / (c.contact[2] - a.contact[2]);
  const sprungMass = (rod.stiffness * (rod.springRest as number) * motionRatio) / GRAVITY;
  const frequencyOf = (rate: number) =>
    Math.sqrt((rate * tyreRate) / (rate + tyreRate) / sprungMass) / (2 * Math.PI);
  return {
    contact: b.contact,
    springLoad: slope(a, c, 'energy'),
    tyreLoad: -b.contact[2] * tyreRate,
    motionRatio,
    frequency: frequencyOf(wheelRate),
    /** Without the stiffness that the preload gets from the changing motion ratio. */
    textbookFrequency: frequencyOf(rod.stiffness * motionRatio ** 2),
    dampingRatio: (rod.damping * motionRatio ** 2) / (2 * Math.sqrt(wheelRate * sprungMass)),
  };
}

/** The steering axis of a left corner, through its ball joints. */
export function measureKingpin(model: Model, corner: string) {
  const { poses, contact } = poseCorner(model, corner);
  const lower = poses[linkIndex(model, `${corner}_upright`)].position;
  const upperArm = linkIndex(model, `${corner}_upper_arm`);
  const pin = model.closures.find((closure) => closure.link1 === upperArm)!;
  const axis = addScaled(toOuter(poses[upperArm], pin.anchor1), lower, -1);
  const ground = addScaled(lower, axis, -lower[2] / axis[2]);
  return {
    casterDeg: Math.atan2(-axis[0], axis[2]) / DEGREE,
    inclinationDeg: Math.atan2(-axis[1], axis[2]) / DEGREE,
    scrub: contact[1] - ground[1],
    trail: ground[0] - contact[0],
    spacing: 2 * ground[1],
  };
}
