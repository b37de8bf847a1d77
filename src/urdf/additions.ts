// Links and joints that a file means without listing them among its own.

import { ZERO_MATRIX } from '../math/mat3.ts';
import { IDENTITY } from '../math/pose.ts';
import { NO_ROTATION } from '../math/quat.ts';
import { UNIT_X, ZERO } from '../math/vec3.ts';
import type { Closure, Coordinate, Joint, Link, Model } from '../model/model.ts';
import type { ElementTree } from './tree.ts';

type LinkDraft = Pick<Link, 'name' | 'source'> & Partial<Link>;
type JointDraft = Pick<Joint, 'name' | 'type' | 'parent'> & Partial<Joint>;

/** A model that grows at the end of its lists, so that the tree's indices stay valid. */
export class Additions {
  readonly links: Link[];
  readonly joints: Joint[];
  readonly closures: Closure[];
  private readonly coordinates: Coordinate[];
  private readonly start: Model;
  private readonly tree: ElementTree;

  constructor(model: Model, tree: ElementTree) {
    this.links = [...model.links];
    this.joints = [...model.joints];
    this.closures = [...model.closures];
    this.coordinates = [...model.nominal.coordinates];
    this.start = model;
    this.tree = tree;
  }

  /** Returns the link's index. By default it has no mass, and its joint moves freely. */
  hang(link: LinkDraft, joint: JointDraft): number {
    const child = this.links.length;
    const zero = joint.type === 'spherical' ? NO_ROTATION : 0;
    this.links.push({
      mass: 0,
      com: ZERO,
      inertia: ZERO_MATRIX,
      collisions: [],
      visuals: [],
      ...link,
      name: this.tree.linkNames.claim(link.name),
      implied: true,
    });
    this.joints.push({
      origin: IDENTITY,
      axis: UNIT_X,
      lower: -Infinity,
      upper: Infinity,
      effortLimit: Infinity,
      stiffness: 0,
      springRest: zero,
      damping: 0,
      friction: 0,
      source: link.source,
      ...joint,
      name: this.tree.jointNames.claim(joint.name),
      child,
      implied: true,
    });
    const { mimic } = joint;
    this.coordinates.push(mimic ? mimic.multiplier * Number(this.coordinates[mimic.leader]) : zero);
    return child;
  }

  model(): Model {
    const { start, links, joints, closures, coordinates } = this;
    return { ...start, links, joints, closures, nominal: { ...start.nominal, coordinates } };
  }
}
