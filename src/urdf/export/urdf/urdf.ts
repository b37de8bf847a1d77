// Writes a model as plain URDF. What that cannot say goes into elements that other tools pass over.

import { gearings } from '../../../kinematics/topology.ts';
import { IDENTITY, toInner, toOuter, type Pose } from '../../../math/pose.ts';
import type { Closure, Model } from '../../../model/model.ts';
import { linkPoses } from '../../../model/poses.ts';
import { ASSEMBLED } from '../../marks.ts';
import { element, writeXml, type WrittenElement } from '../xml.ts';
import { coordinateNumbers, jointElements } from './joints.ts';
import { impliedMark, linkElement, markupElement, type MeshNamer } from './links.ts';
import { settingElements } from './settings.ts';

const COMMENT =
  'Written by Wishbone. Loops and springs are in RaiSim form. Wishbone reads each ball joint\n' +
  '     from its wishbone:joint; the stand-in hinges are for other tools.';

function closureElement(closure: Closure, model: Model, poses: readonly Pose[]): WrittenElement {
  const { name, link1, link2, axes } = closure;
  const bodies = { name, body1: model.links[link1].name, body2: model.links[link2].name };
  const mark = impliedMark(closure);
  if (axes.length === 3) return element('pin', { ...bodies, anchor: closure.anchor1, ...mark });
  // One anchor stands for both, so it goes to where the second has slid along the free directions.
  const anchor = toInner(poses[link1], toOuter(poses[link2], closure.anchor2));
  const children = axes.map((xyz) => element('axis', { xyz }));
  return element('equality', { ...bodies, anchor, ...mark }, children);
}

/** True if the model starts as plain URDF does. */
function startsAtZero(model: Model): boolean {
  const { base, coordinates } = model.nominal;
  const gears = gearings(model);
  const isZero = (value: number): boolean => value === 0;
  return (
    [...base.position, ...base.quaternion.slice(0, 3)].every(isZero) &&
    coordinates.every((value, joint) =>
      typeof value === 'number' ? value === gears[joint].offset : value.slice(0, 3).every(isZero),
    )
  );
}

function constraintElements(model: Model): WrittenElement[] {
  if (model.closures.length === 0 && startsAtZero(model)) return [];
  const { base, coordinates } = model.nominal;
  const moving = coordinates.filter((_, joint) => model.joints[joint].type !== 'fixed');
  const pose = [
    ...(model.floating ? [...base.position, ...coordinateNumbers(base.quaternion)] : []),
    ...moving.flatMap(coordinateNumbers),
  ];
  const poses = linkPoses(model.joints, { base: IDENTITY, coordinates });
  const closures = model.closures.map((closure) => closureElement(closure, model, poses));
  return [element('constraints', { nominal_config: pose, [ASSEMBLED]: 'true' }, closures)];
}

/** urdfdom refuses a material that is defined twice or has no name. The first is the one drawn. */
function materialElements({ markup = [] }: Model): WrittenElement[] {
  const materials = new Map<string, WrittenElement>();
  for (const entry of markup) {
    const { name } = entry.attributes;
    if (entry.tag !== 'material' || !name || entry.children.length === 0) continue;
    if (!materials.has(name)) materials.set(name, markupElement(entry));
  }
  return [...materials.values()];
}

/** Fifteen digits, which is as many as survive the arithmetic. */
function formatNumber(value: number): string {
  const rounded = Number(value.toPrecision(15));
  return Math.abs(rounded) >= 1e15 ? rounded.toExponential() : String(rounded);
}

/** `model` must be assembled, as `parseUrdf` gives it. */
export function writeUrdf(model: Model, nameMesh: MeshNamer = (filename) => filename): string {
  const joints = jointElements(model);
  const shapes = model.links.flatMap((link) => [...link.visuals, ...link.collisions]);
  // Older tools refuse any version but 1.0, so a later one is claimed only where it is needed.
  const version = shapes.some(({ geometry }) => geometry.type === 'capsule') ? '1.1' : undefined;
  const robot = element('robot', { name: model.name, version, 'xmlns:wishbone': 'urn:wishbone' }, [
    ...materialElements(model),
    ...model.links.flatMap((link, i) => [...(joints[i - 1] ?? []), linkElement(link, nameMesh)]),
    ...constraintElements(model),
    ...settingElements(model, nameMesh),
    ...(model.markup ?? []).filter(({ tag }) => tag !== 'material').map(markupElement),
  ]);
  return writeXml(robot, COMMENT, formatNumber);
}
