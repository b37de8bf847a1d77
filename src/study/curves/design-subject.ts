// A corner of a sheet's design, as a subject for suspension curves, in the sheet's own frame.

import { completeTable } from '../../design/complete.ts';
import { RACK } from '../../design/components/rack.ts';
import { damperRodName } from '../../design/corner.ts';
import { axlesOf, pointsOf, tyreRadiusOf, type Design } from '../../design/design.ts';
import { modelOf } from '../../design/generate.ts';
import { linkageOf } from '../../design/linkage.ts';
import type { BenchHub, CurveSubject } from '../../kinematics/curves/subject.ts';
import { IDENTITY } from '../../math/pose.ts';
import { ZERO } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import { combineMasses } from '../../model/mass.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';

/** The index of the joint that carries a link. */
function jointOf({ links }: Model, name: string): number {
  return links.findIndex((link) => link.name === name) - 1;
}

function hubOf(model: Model, label: string, radius?: number): BenchHub {
  const side = label[1] === 'l' ? 1 : -1;
  const spin = jointOf(model, `${label}_wheel`);
  const springJoint = jointOf(model, damperRodName(label));
  const axis = [0, side, 0] as const;
  return {
    label,
    side,
    link: spin + 1,
    centre: ZERO,
    axis,
    radius,
    springJoint,
    idleJoints: [spin],
  };
}

/** The bare linkage, which is quick. `label` is `fl`, `fr`, `rl` or `rr`; by default the first. */
export function designSubject(design: Design, label?: string): CurveSubject {
  const axles = axlesOf(design);
  const labels = axles.flatMap((axle) => [`${axle[0]}l`, `${axle[0]}r`]);
  const corner = label ?? labels[0];
  if (!labels.includes(corner)) {
    const cause = `it has no corner "${corner}"; its corners are ${labels.join(', ')}`;
    throw new InputError(cause, { file: design.file });
  }
  const axle = corner[0] === 'f' ? 'front' : 'rear';
  const left = corner[1] === 'l';
  const linkage = linkageOf(design, axle, left ? 'left' : 'both');
  const model = { ...linkage, joints: linkage.joints.map((joint) => ({ ...joint, stiffness: 0 })) };
  const radius = tyreRadiusOf(design);
  const rack = jointOf(model, RACK);
  const [droop, bump] = ['droop', 'bump'].map((end) => design.values[`${axle}.ride.${end}Travel`]);
  const [front, rear] = axles.map((own) => pointsOf(design, own).wheelCentre[0]);
  return {
    model,
    frame: IDENTITY,
    front: axle === 'front',
    hub: hubOf(model, corner, radius),
    opposite: left ? undefined : hubOf(model, `${corner[0]}l`, radius),
    steering: rack < 0 ? undefined : { rack: true, jointsAt: (shift) => new Map([[rack, shift]]) },
    travel: typeof droop === 'number' && typeof bump === 'number' ? [-droop, bump] : undefined,
    wheelbase: rear === undefined ? undefined : front - rear,
  };
}

/** `designSubject` with what sizing the whole car adds: springs, travel, lock and centre of mass. */
export function sizedSubject(design: Design, label?: string): CurveSubject {
  const subject = designSubject(design, label);
  const { model, front, steering } = subject;
  const { table } = completeTable(design);
  const car = modelOf(design);
  const joints = model.joints.map((joint) => {
    const { stiffness, springRest } = car.joints[jointOf(car, model.links[joint.child].name)];
    return { ...joint, stiffness, springRest };
  });
  const base = { ...IDENTITY, position: table.chassis.origin };
  const { com } = combineMasses(car.links, linkPoses(car.joints, { ...car.nominal, base }));
  const rack = car.joints[jointOf(car, RACK)];
  const { ride } = table[front ? 'front' : 'rear'];
  const share = (ofFront: number): number => (front ? ofFront : 1 - ofFront);
  return {
    ...subject,
    model: { ...model, joints },
    steering: steering && { ...steering, range: [rack.lower, rack.upper] },
    travel: [-ride.droopTravel, ride.bumpTravel],
    centreOfMassZ: com[2],
    brakeShare: share(table.brakes.frontShare),
    driveShare: share(table.drive.frontShare),
  };
}
