// One axle on a chassis that stands still: all that kinematics need.

import { IDENTITY } from '../math/pose.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { CHASSIS, join, type DesignPart } from './assembly.ts';
import { DRAFT_SPRING, layOutCorner, SIDES, type AxleLayout, type AxleName } from './car.ts';
import { freeRack } from './components/rack.ts';
import { wheel } from './components/wheel.ts';
import { axlesOf, pointsOf, sourceOf, templateOf, tyreRadiusOf, type Design } from './design.ts';
import { bodyMass } from './inertia.ts';
import { alignment, checkPoints } from './table.ts';
import { TEMPLATES } from './templates/templates.ts';
import { toModel } from './to-model.ts';

// Masses and sizes play no part in kinematics, but a model must have them.
const ANY_WHEEL = {
  wheel: { mass: 1, spinInertia: 0.1, tiltInertia: 0.1, rimRadius: 0.2 },
  tyre: { radius: 0.3, width: 0.2 },
};

function layOut(design: Design, axle: AxleName): AxleLayout {
  const template = TEMPLATES.get(templateOf(design, axle))!;
  const points = pointsOf(design, axle);
  checkPoints(template, points, { file: design.file, element: `${axle} points` });
  if (axle === 'front' && !template.steerable) {
    const cause = 'this suspension cannot be steered; put its points under a row "rear"';
    throw new InputError(cause, { file: design.file });
  }
  const angle = (key: keyof typeof alignment): number =>
    alignment[key](design.values[`${axle}.${key}`] ?? 0, sourceOf(design, `${axle}.${key}`));
  return {
    name: axle,
    template,
    points,
    masses: Object.fromEntries(Object.keys(template.masses).map((part) => [part, 1])),
    camberDeg: angle('camberDeg'),
    toeDeg: angle('toeDeg'),
    tyreRadius: ANY_WHEEL.tyre.radius,
    spring: DRAFT_SPRING,
  };
}

/**
 * An axle's bare linkage in the design's own frame, with the whole car's names: `chassis`, `rack`
 * (at the front; + is to the left), `fl_wheel` (y is its axle, pointing left), `fl_damper_body` and
 * `fl_damper_rod` (their origins are the eyes). Its masses, springs and limits mean nothing. It has
 * tyre settings only if the design tells the radius.
 */
export function linkageOf(
  design: Design,
  axle: AxleName = axlesOf(design)[0],
  sides: 'both' | 'left' = 'both',
): Model {
  const layout = layOut(design, axle);
  const corners = (sides === 'both' ? SIDES : [1]).map((side) => layOutCorner(layout, side));
  const mass = bodyMass(1, IDENTITY, [1, 1, 1]);
  const parts: DesignPart[] = [{ name: CHASSIS, frame: IDENTITY, mass, draw: () => [] }];
  if (axle === 'front') parts.push(freeRack(layout.points.tieRodInner, 1));
  parts.push(...corners.map((corner) => wheel(ANY_WHEEL, corner)));
  const assembly = join([{ parts, loops: [] }, ...corners.map(layout.template.build)]);

  const source = { file: design.file };
  const model = toModel(String(design.values.name ?? `${axle} axle`), assembly, IDENTITY, source);
  const radius = tyreRadiusOf(design);
  const tyres = radius === undefined ? [] : [{ radius, source }];
  return {
    ...model,
    floating: false,
    settings: { ...model.settings, tyres },
    warnings: design.warnings,
  };
}
