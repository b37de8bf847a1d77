// Cars for the tests of the checks, and the faults that those tests put into them.

import { loadModel } from '../../src/disk/files.ts';
import type { Joint, Link, Model } from '../../src/index.ts';
import { assemble } from '../../src/kinematics/assemble.ts';
import { scaleModel } from '../../src/model/testing/transform.ts';
import type { Check } from '../check.ts';

/** Its tests take the same course as the buggy's, in little over half the steps. */
export const SMALL_BUGGY = scaleModel(loadModel(), 0.3);

export function failures(checks: readonly Check[]): string[] {
  return checks.filter((check) => !check.passed).map((check) => check.id);
}

export function withChassis(model: Model, change: (chassis: Link) => Partial<Link>): Model {
  return { ...model, links: model.links.with(0, { ...model.links[0], ...change(model.links[0]) }) };
}

function withJoints(model: Model, change: (joint: Joint, index: number) => Partial<Joint>): Model {
  return { ...model, joints: model.joints.map((joint, i) => ({ ...joint, ...change(joint, i) })) };
}

/** The preload is kept, so the car stands as it did. */
export function withSpringRates(model: Model, factor: number): Model {
  return withJoints(model, ({ stiffness, springRest }, index) => {
    const standing = model.nominal.coordinates[index];
    if (stiffness === 0 || typeof standing !== 'number') return {};
    const preload = (springRest as number) - standing;
    return { stiffness: factor * stiffness, springRest: standing + preload / factor };
  });
}

export function withTyreRates(model: Model, factor: number): Model {
  const tyres = model.settings.tyres.map((tyre) => ({
    ...tyre,
    radialStiffness: tyre.radialStiffness && factor * tyre.radialStiffness,
  }));
  return { ...model, settings: { ...model.settings, tyres } };
}

export function withMimicRatio(model: Model, factor: number): Model {
  return withJoints(model, ({ mimic }) =>
    mimic ? { mimic: { ...mimic, multiplier: factor * mimic.multiplier } } : {},
  );
}

function closureFrom(model: Model, link: string): number {
  const index = model.closures.findIndex(({ link1 }) => model.links[link1].name === link);
  if (index < 0) throw new Error(`no closure starts on ${link}`);
  return index;
}

export function withoutClosure(model: Model, link: string): Model {
  // An anti-roll bar is refused on a wheel that has lost its spring.
  const settings = { ...model.settings, suspension: undefined };
  return { ...model, settings, closures: model.closures.toSpliced(closureFrom(model, link), 1) };
}

export function withRodLength(model: Model, rod: string, factor: number): Model {
  const index = closureFrom(model, rod);
  const [x, y, z] = model.closures[index].anchor1.map((value) => factor * value);
  const closures = model.closures.with(index, { ...model.closures[index], anchor1: [x, y, z] });
  return { ...model, closures, nominal: assemble({ ...model, closures }) };
}
