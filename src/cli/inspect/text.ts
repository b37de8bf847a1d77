import { toOuter } from '../../math/pose.ts';
import { DEGREE } from '../../math/scalar.ts';
import { takeCensus } from '../../model/census.ts';
import type { Coordinate, Joint, Model } from '../../model/model.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { ModelInspection } from './inspection.ts';
import { overridesText } from './overrides.ts';
import { brief, columns } from '../common/output.ts';

function list(values: Coordinate | readonly number[]): string {
  return [values].flat().map(brief).join(' ');
}

/** A position, to a tenth of a millimetre. */
function place(point: readonly number[]): string {
  return list(point.map((value) => Number(value.toFixed(4))));
}

/** A titled table, or nothing if it has no rows. */
function table(title: string, heading: string[], rows: string[][]): string[] {
  return rows.length === 0 ? [] : [`${title}\n${columns([heading, ...rows])}`];
}

function summary({ model, dof, mimics, mass, com, inertia }: ModelInspection): string {
  const { links, joints, loops: closures } = takeCensus(model);
  const rows = [
    ['root', `${model.links[0].name}, ${model.floating ? 'floating' : 'fixed'}`],
    ['links', String(links)],
    ['joints', `${joints}; the tree has ${dof} degrees of freedom`],
    ['constraints', `${closures + mimics} (loop closures ${closures}, mimics ${mimics})`],
    ['mass', `${brief(mass)} kg`],
    ['centre of mass', `${place(com)} m, in the root link's frame`],
    ['inertia about it', `${inertia.map(list).join('; ')} kg·m²`],
  ];
  return `${model.name} (${model.source.file})\n${columns(rows)}`;
}

function jointNotes(joint: Joint, model: Model): string {
  const notes: string[] = [];
  if (Number.isFinite(joint.lower) || Number.isFinite(joint.upper)) {
    notes.push(`limits ${brief(joint.lower)} to ${brief(joint.upper)}`);
  }
  if (joint.stiffness > 0) {
    notes.push(`spring ${brief(joint.stiffness)} relaxed at ${list(joint.springRest)}`);
  }
  if (joint.damping > 0) notes.push(`damping ${brief(joint.damping)}`);
  if (joint.friction > 0) notes.push(`friction ${brief(joint.friction)}`);
  if (joint.armature) notes.push(`rotor inertia ${brief(joint.armature)}`);
  if (joint.mimic) {
    const { leader, multiplier, offset } = joint.mimic;
    const shift = offset === 0 ? '' : ` + ${brief(offset)}`;
    notes.push(`follows ${brief(multiplier)} × ${model.joints[leader].name}${shift}`);
  }
  for (const stop of model.settings.stops) {
    if (model.joints[stop.joint] === joint) notes.push(`${stop.limit} stop ${brief(stop.force)}`);
  }
  return notes.join(', ');
}

function mechanismTables({ model, poses, coordinates }: ModelInspection): string[] {
  const depths = [0];
  for (const joint of model.joints) depths.push(depths[joint.parent] + 1);
  const links = model.links.map((link, i) => [
    ' '.repeat(Math.min(depths[i], 20)) + link.name,
    brief(link.mass),
    place(poses[i].position),
    model.joints[i - 1]?.name ?? '',
  ]);
  const joints = model.joints.flatMap((joint, i) => {
    if (joint.type === 'fixed') return [];
    return [[joint.name, joint.type, place([coordinates[i]].flat()), jointNotes(joint, model)]];
  });
  const closures = model.closures.map((closure) => [
    closure.name,
    String(closure.axes.length),
    place(toOuter(poses[closure.link1], closure.anchor1)),
  ]);
  return [
    ...table('Links', ['link', 'kg', 'position, m', 'carried by'], links),
    ...table('Moving joints, in SI units', ['joint', 'type', 'value', 'notes'], joints),
    ...table('Loop closures', ['closure', 'blocked axes', 'position, m'], closures),
  ];
}

function drivelineText({ driveline }: Vehicle): string {
  if (!driveline) return 'a motor in each hub';
  const { engine, gearbox, frontDifferential, centreDifferential, rearDifferential } = driveline;
  const source = engine ? `an engine, gears ${gearbox.ratios.join(' ')}` : 'an electric motor';
  const types = [frontDifferential, centreDifferential, rearDifferential].map(({ type }) => type);
  return `${source}; differentials from the front: ${types.join(', ')}`;
}

function steeringText({ steering, skidSteering }: Vehicle, model: Model): string {
  if (!steering) return skidSteering ? "by the wheels' speeds (skid steering)" : 'none';
  const joint = model.joints[steering.joint];
  const [factor, unit] = joint.type === 'revolute' ? [1 / DEGREE, '°'] : [1000, ' mm'];
  const [right, left] = [steering.right, steering.left].map((q) => (q * factor).toFixed(1) + unit);
  const radius = 1 / Math.max(...steering.curvatures.map(Math.abs));
  return `${joint.name}, from ${right} (right) to ${left} (left); tightest radius ${radius.toFixed(2)} m`;
}

function vehicleTables(vehicle: Vehicle, model: Model): string[] {
  const { wheels, drive, brakes } = vehicle;
  const front = (share: number): string => `${brief(100 * share)} % front`;
  const rows = [
    ['axles', String(new Set(wheels.map((wheel) => wheel.axle)).size)],
    ['wheelbase', `${brief(vehicle.wheelbase)} m`],
    ['track', `${brief(vehicle.track)} m`],
    ['centre of mass', `${place(vehicle.com)} m`],
    ['steering', steeringText(vehicle, model)],
    ...(vehicle.steering?.followers ?? []).map(({ joint }) => [
      '',
      `${model.joints[joint].name} follows, so that its wheels turn about the same centre`,
    ]),
    [
      'drive',
      `${brief(drive.torque)} N·m, ${brief(drive.power / 1000)} kW, ${front(drive.frontShare)}, ` +
        `up to ${brief(drive.topSpeed)} m/s`,
    ],
    ['driveline', drivelineText(vehicle)],
    [
      'brakes',
      `${brief(brakes.torque)} N·m, ${front(brakes.frontShare)}; ` +
        `handbrake ${brief(brakes.handbrakeTorque)} N·m`,
    ],
    ['drag area', `${brief(vehicle.aero.dragArea)} m²`],
  ];
  const wheelRows = wheels.map((wheel) => [
    wheel.label,
    model.links[wheel.link].name,
    place(wheel.position),
    brief(wheel.tyre.radius),
    wheel.castor ? 'castor' : wheel.steered ? 'yes' : 'no',
    wheel.springJoint === undefined ? 'none' : model.joints[wheel.springJoint].name,
    wheel.radialSlide === undefined
      ? brief(wheel.tyre.radialStiffness)
      : `${brief(model.joints[wheel.radialSlide].stiffness)} (slide)`,
  ]);
  const heading = ['wheel', 'link', 'centre, m', 'radius, m', 'steered', 'spring', 'tyre, N/m'];
  return [
    `Vehicle (x forward, y left, z up, from the ground amid the wheels)\n${columns(rows)}`,
    ...table('Wheels', heading, wheelRows),
    ...overridesText(model, vehicle),
  ];
}

export function inspectionText(inspection: ModelInspection): string {
  const { model, vehicle, notVehicle } = inspection;
  const car = vehicle ? vehicleTables(vehicle, model) : [`Not a vehicle\n  ${notVehicle}`];
  return [summary(inspection), ...car, ...mechanismTables(inspection)].join('\n\n');
}
