// Gazebo's loops: SDF joints, and whole SDF links, inside <gazebo>. SDF places everything in the
// model's frame with all joints at zero. A link of its own hangs from the first joint that reaches
// it, and every other joint closes a loop.

import { compose, IDENTITY, invert, type Pose } from '../../math/pose.ts';
import { fromAxes, NO_ROTATION, rotate, unrotate } from '../../math/quat.ts';
import { cross, dot, scale, UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Joint, JointType, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { Additions } from '../additions.ts';
import { NOT_NEGATIVE, type XmlElement } from '../element.ts';
import { finiteLimit, hasAxis } from '../joint.ts';
import { alongAxis, BLOCKED, loopType, withLoops, type LoopEnd, type LoopJoint } from '../loops.ts';
import type { Reading } from '../reading.ts';
import { readSdfLink, sdfFlag, sdfNumber, sdfPose } from './sdf.ts';

const TREE_TYPES = new Map<string, JointType>([
  ['fixed', 'fixed'],
  ['revolute', 'revolute'],
  ['continuous', 'revolute'],
  ['prismatic', 'prismatic'],
  ['ball', 'spherical'],
]);

/** A link that a joint may name. Poses are in the model's frame. */
interface Body {
  /** The frame that the file means by this link. */
  readonly frame: Pose;
  /** Where it is in our model. A link of Gazebo's own has no place until it is hung. */
  place?: { readonly link: number; readonly pose: Pose };
  readonly element?: XmlElement;
}

type Bodies = ReadonlyMap<string, Body>;

interface SdfJoint {
  readonly element: XmlElement;
  readonly type: string;
  readonly parent: Body;
  readonly child: Body;
  /** In the model's frame. */
  readonly frame: Pose;
}

/** The frame that an attribute such as `relative_to` names. */
function namedFrame(owner: XmlElement | undefined, name: string, bodies: Bodies): Pose | undefined {
  const text = owner?.text(name);
  if (!owner || !text) return undefined;
  const frame = text === '__model__' ? IDENTITY : bodies.get(text)?.frame;
  if (!frame) throw owner.error(`${name}="${text}" must name a link, or __model__`);
  return frame;
}

function findBodies(model: Model, links: readonly XmlElement[]): Bodies {
  const coordinates = model.joints.map(({ type }) => (type === 'spherical' ? NO_ROTATION : 0));
  const bodies = new Map<string, Body>();
  linkPoses(model.joints, { base: IDENTITY, coordinates }).forEach((pose, link) => {
    bodies.set(model.links[link].name, { frame: pose, place: { link, pose } });
  });
  for (const element of links) {
    const name = element.requiredText('name');
    if (bodies.has(name)) throw element.error(`duplicate link name "${name}"`);
    const outer = namedFrame(element.child('pose'), 'relative_to', bodies) ?? IDENTITY;
    bodies.set(name, { frame: compose(outer, sdfPose(element)), element });
  }
  return bodies;
}

function readSdfJoint(element: XmlElement, bodies: Bodies): SdfJoint {
  const [parent, child] = ['parent', 'child'].map((tag) => {
    const end = element.requiredChild(tag);
    const name = end.has('link') ? end.requiredText('link') : end.asValue().requiredText('value');
    const body = bodies.get(name);
    if (!body) throw end.error(`unknown link "${name}"`);
    return body;
  });
  const outer = namedFrame(element.child('pose'), 'relative_to', bodies) ?? child.frame;
  const frame = compose(outer, sdfPose(element));
  return { element, type: element.requiredText('type'), parent, child, frame };
}

/** In the joint's frame. */
function readAxis({ element, frame, type }: SdfJoint, tag: string, bodies: Bodies): Vec3 {
  const axis = element.child(tag);
  if (type === 'ball' || type === 'fixed') {
    axis?.child('xyz')?.skip();
    return UNIT_Z;
  }
  const xyz = axis?.child('xyz');
  const direction = xyz?.asValue().direction('value') ?? UNIT_Z;
  const inModel = sdfFlag(axis, 'use_parent_model_frame');
  const outer = inModel ? IDENTITY : namedFrame(xyz, 'expressed_in', bodies);
  return outer ? unrotate(frame.quaternion, rotate(outer.quaternion, direction)) : direction;
}

function readJointLaw({ element, type }: SdfJoint): Partial<Joint> {
  const axis = element.child('axis');
  const [limit, dynamics] = [axis?.child('limit'), axis?.child('dynamics')];
  const [lower, upper] = [sdfNumber(limit, 'lower'), sdfNumber(limit, 'upper')];
  const stops = { lower: finiteLimit(lower, -Infinity), upper: finiteLimit(upper, Infinity) };
  if (stops.lower > stops.upper) throw element.error('its lower limit is above its upper one');
  return {
    ...(type !== 'continuous' && stops),
    damping: sdfNumber(dynamics, 'damping', NOT_NEGATIVE) ?? 0,
    friction: sdfNumber(dynamics, 'friction', NOT_NEGATIVE) ?? 0,
    stiffness: sdfNumber(dynamics, 'spring_stiffness', NOT_NEGATIVE) ?? 0,
    springRest: sdfNumber(dynamics, 'spring_reference') ?? 0,
  };
}

/** Makes a joint part of the tree, if one of its links is there and the other is not. */
function tryHanging(joint: SdfJoint, bodies: Bodies, tree: Additions, reading: Reading): boolean {
  const { element, parent, child, frame } = joint;
  const type = TREE_TYPES.get(joint.type);
  const [carrier, loose] = parent.place ? [parent, child] : [child, parent];
  if (!type || !carrier.place || loose.place || !loose.element) return false;

  const link = readSdfLink(loose.element, compose(invert(frame), loose.frame), reading.warnings);
  // With the axis reversed too, a joint that is hung from its child keeps its coordinate.
  const axis = scale(readAxis(joint, 'axis', bodies), loose === child ? 1 : -1);
  const index = tree.hang(link, {
    name: element.requiredText('name'),
    type,
    parent: carrier.place.link,
    origin: compose(invert(carrier.place.pose), frame),
    ...(hasAxis(type) && { axis, ...readJointLaw(joint) }),
    source: element.source,
  });
  loose.place = { link: index, pose: frame };
  const note = "Gazebo's own link is simulated, but not counted in the file's links and mass";
  reading.warnings.add(link.source, note);
  return true;
}

function asLoop(joint: SdfJoint, bodies: Bodies, { warnings }: Reading): LoopJoint {
  const { element, type, frame } = joint;
  const { source } = element;
  const axis = readAxis(joint, 'axis', bodies);
  const end = ({ place }: Body): LoopEnd => {
    if (!place) throw element.error('one of its links is not joined to the robot');
    const plain = { link: place.link, frame: compose(invert(place.pose), frame) };
    if (type !== 'universal') return alongAxis(plain, axis);
    const second = readAxis(joint, 'axis2', bodies);
    if (Math.abs(dot(axis, second)) > 1e-6) throw element.error('its axes are not at right angles');
    const quaternion = fromAxes(axis, second, cross(axis, second));
    return { ...plain, frame: compose(plain.frame, { position: ZERO, quaternion }) };
  };
  const loop = { name: element.requiredText('name'), source };
  const ends = [end(joint.parent), end(joint.child)] as const;
  if (type === 'universal') return { ...loop, ends, blocked: BLOCKED.universal };
  if (type !== 'screw') return { ...loop, ends, blocked: loopType(type, source) };
  element.child('thread_pitch')?.skip();
  warnings.add(source, 'the thread of a screw in a loop is ignored: it turns and slides freely');
  return { ...loop, ends, blocked: BLOCKED.sleeve };
}

export function readGazebo(model: Model, reading: Reading): Model {
  const blocks = reading.robot.all('gazebo');
  const links = blocks.flatMap((block) => block.all('link'));
  const elements = blocks.flatMap((block) => block.all('joint'));
  if (links.length + elements.length === 0) return model;

  const bodies = findBodies(model, links);
  const additions = new Additions(model, reading.tree);
  let joints = elements.map((element) => readSdfJoint(element, bodies));
  for (let before = Infinity; joints.length < before;) {
    before = joints.length;
    joints = joints.filter((joint) => !tryHanging(joint, bodies, additions, reading));
  }
  const loops = joints.map((joint) => asLoop(joint, bodies, reading));
  for (const { place, element } of bodies.values()) {
    if (place || !element) continue;
    element.skip();
    reading.warnings.add(element.source, 'no joint holds this link; ignored');
  }
  return withLoops(additions.model(), loops);
}
