// A model as MJCF, the file format of MuJoCo.

import { invert } from '../../../math/pose.ts';
import { GRAVITY } from '../../../math/scalar.ts';
import type { Model } from '../../../model/model.ts';
import { weld } from '../../../model/weld.ts';
import { element, writeXml, type WrittenElement } from '../xml.ts';
import { bodyTree, qposOf } from './bodies.ts';
import { addCar, type ExportedCar } from './car.ts';
import { addConstraints } from './constraints.ts';
import { Draft } from './draft.ts';
import { addShapes, lowestPoint, type MeshFinder } from './shapes.ts';

export interface MjcfOptions {
  /** The model as a car: it is stood on the floor, with tyres, a drive and steering. */
  readonly vehicle?: ExportedCar;
  /** By default there is a floor if the base floats. */
  readonly floor?: boolean;
  /** Without it, meshes are left out. */
  readonly findMesh?: MeshFinder;
}

export interface Mjcf {
  readonly text: string;
  /** What MuJoCo cannot express, each naming its place in the URDF. */
  readonly warnings: readonly string[];
}

/** s */
const TIME_STEP = 0.001;

/** The hardest that MuJoCo's soft constraints go: a time constant of two steps, and its ceiling. */
const HARD = { solref: [2 * TIME_STEP, 1], solimp: [0.9999, 0.9999, 0.001] };

const COMMENT = 'Written by Wishbone for MuJoCo 4.1. The keyframe "nominal" is the assembled pose.';

function defaults(): WrittenElement {
  const role = (name: string, geom: WrittenElement['attributes']): WrittenElement =>
    element('default', { class: name }, [element('geom', geom)]);
  // With no affinity of their own, the links hit the world but not each other.
  return element('default', {}, [
    element('joint', { solreflimit: HARD.solref, solimplimit: HARD.solimp }),
    element('equality', HARD),
    element('site', { group: 3 }),
    role('visual', { contype: 0, conaffinity: 0, group: 2 }),
    role('collider', { conaffinity: 0, group: 3 }),
    role('tyre', { type: 'ellipsoid', conaffinity: 0, group: 3, priority: 1 }),
  ]);
}

function floorAt(z: number): WrittenElement[] {
  return [
    element('light', { directional: 'true', pos: [0, 0, 10], dir: [0.3, 0.2, -1] }),
    element('geom', { name: 'floor', type: 'plane', size: [0, 0, 1], pos: [0, 0, z] }),
  ];
}

/** The links that turn with a wheel. */
function tyredLinks(model: Model, car?: ExportedCar): Set<number> {
  const { bodyOfLink } = weld(model);
  const bodies = new Set(car?.wheels.map((wheel) => bodyOfLink[wheel.link]));
  return new Set([...model.links.keys()].filter((link) => bodies.has(bodyOfLink[link])));
}

function section(name: string, children: readonly WrittenElement[]): WrittenElement[] {
  return children.length > 0 ? [element(name, {}, children)] : [];
}

function keyframe(model: Model, car?: ExportedCar): WrittenElement[] {
  const qpos = qposOf(model, model.nominal);
  const ctrl = car?.steering && [0, Number(model.nominal.coordinates[car.steering.joint])];
  return qpos.length > 0 ? [element('key', { name: 'nominal', qpos, ctrl })] : [];
}

/** The loops of `source.nominal` should be closed. Numbers are written to the last bit. */
export function writeMjcf(source: Model, options: MjcfOptions = {}): Mjcf {
  const { vehicle, floor = source.floating } = options;
  const { findMesh = () => ({ fault: 'no mesh files were given' }) } = options;
  const stands = vehicle && source.floating;
  const base = stands ? invert(vehicle.frame) : source.nominal.base;
  const model = { ...source, nominal: { ...source.nominal, base } };

  const draft = new Draft(model);
  addShapes(draft, tyredLinks(model, vehicle), findMesh);
  addConstraints(draft);
  if (vehicle) addCar(draft, vehicle);
  if (model.links.some((link) => link.visuals.length > 0)) {
    draft.warnings.add(model.source, 'the colours and textures of visuals are not written');
  }

  const scenery = floor ? floorAt(stands ? 0 : Math.min(0, lowestPoint(model))) : [];
  const gravity = [0, 0, -GRAVITY];
  const document = element('mujoco', { model: model.name }, [
    element('compiler', { angle: 'radian', inertiafromgeom: 'false' }),
    element('option', { timestep: TIME_STEP, gravity, integrator: 'implicitfast' }),
    defaults(),
    ...section('asset', draft.assets),
    element('worldbody', {}, [...scenery, bodyTree(draft)]),
    ...section('tendon', draft.tendons),
    ...section('equality', draft.equalities),
    ...section('actuator', draft.actuators),
    ...section('keyframe', keyframe(model, vehicle)),
  ]);
  return { text: writeXml(document, COMMENT, String), warnings: draft.warnings.list() };
}
