import {
  addFrom,
  createVector,
  dotVectors,
  rotateInto,
  unrotateInto,
  type PackedVector,
} from '../math/packed.ts';
import { rotate } from '../math/quat.ts';
import { length, sub, UNIT_AXES } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import { GroundArea, readHeights, type Ground } from '../world/ground.ts';
import { halfExtents, type OrientedBox, type Sphere } from './bounds.ts';
import type { Collider } from './colliders.ts';
import { TIME_STEP, type Motion } from './engine.ts';

/** Steps between two looks at what is near. */
export const REVIEW_STEPS = 10;
export const REVIEW_TIME = REVIEW_STEPS * TIME_STEP;

/** m added to how far a collider can get between two reviews. */
const REVIEW_MARGIN = 0.1;

/** m between the points at which a collider looks for the ground. */
const PROBE_SPACING = 0.5;

/** m that the ground may rise between two probes, above what they see. */
const PROBE_SLACK = 0.08;

/** A face that looks down less than this, as a cosine, cannot meet the ground before its edges. */
const FACES_DOWN = 0.3;

// The workspace of one call.
const area = new GroundArea();
const under = createVector();

/** The box around one collider. */
class Box implements OrientedBox {
  readonly body: number;
  /** On a wheel, whose tyre deals with the ground and whose spin takes it nowhere. */
  readonly tyred: boolean;
  /** m: half its edges, and how far it reaches from its body's centre of mass. */
  readonly half: PackedVector;
  readonly reach: number;
  /** The gaps between probes along each edge. */
  readonly gaps: Int32Array;
  /** In the world, as of `place`. */
  readonly centre = createVector();
  readonly axes = UNIT_AXES.map(createVector);
  /** m that it is sure to be above the ground. */
  clearance = -Infinity;
  /** From its body's centre of mass, in the link's axes. */
  readonly localCentre: PackedVector;
  readonly localAxes: readonly PackedVector[];

  constructor(model: Model, { body, origin, shape, tyred }: Collider) {
    const half = halfExtents(shape);
    const centre = sub(origin.position, model.links[body].com);
    this.body = body;
    this.tyred = tyred;
    this.half = Float64Array.from(half);
    this.reach = length(centre) + length(half);
    this.gaps = Int32Array.from(half, (size) => Math.max(1, Math.ceil((2 * size) / PROBE_SPACING)));
    this.localCentre = Float64Array.from(centre);
    this.localAxes = UNIT_AXES.map((axis) => Float64Array.from(rotate(origin.quaternion, axis)));
  }

  place({ position, rotation }: Motion): void {
    rotateInto(this.centre, rotation, this.body, this.localCentre);
    addFrom(this.centre, position, this.body, 1);
    for (let i = 0; i < 3; i++) rotateInto(this.axes[i], rotation, this.body, this.localAxes[i]);
  }

  /** Sets `clearance` for the cost of one height, over a ground that bounds its slope. */
  boundClearance(ground: Ground): void {
    const { centre, axes, half } = this;
    let depth = 0;
    for (let i = 0; i < 3; i++) depth += Math.abs(axes[i][2]) * half[i];
    area.x = under[0] = centre[0];
    area.y = under[1] = centre[1];
    under[2] = centre[2];
    area.reach = Math.sqrt(dotVectors(half, half));
    area.steepest = Infinity;
    ground.boundSlope!(area);
    readHeights(ground, under, 1);
    this.clearance = centre[2] - depth - under[2] - area.steepest * area.reach;
  }

  /** Packs the probes of the faces that look down into `points`, and counts them. */
  writeProbes(points: Float64Array): number {
    const { centre, axes, half, gaps } = this;
    let at = 0;
    for (let face = 0; face < 3; face++) {
      const normal = axes[face];
      if (Math.abs(normal[2]) < FACES_DOWN) continue;
      const depth = normal[2] > 0 ? -half[face] : half[face];
      const first = (face + 1) % 3;
      const second = (face + 2) % 3;
      const along = axes[first];
      const across = axes[second];
      for (let i = 0; i <= gaps[first]; i++) {
        const u = half[first] * ((2 * i) / gaps[first] - 1);
        for (let j = 0; j <= gaps[second]; j++) {
          const v = half[second] * ((2 * j) / gaps[second] - 1);
          points[at++] = centre[0] + depth * normal[0] + u * along[0] + v * across[0];
          points[at++] = centre[1] + depth * normal[1] + u * along[1] + v * across[1];
          points[at++] = centre[2] + depth * normal[2] + u * along[2] + v * across[2];
        }
      }
    }
    return at / 3;
  }
}

/** The room that a mechanism's colliders may take up before the next review. Nothing allocates. */
export class Outline {
  /** About the root's centre of mass; it holds all of that room. */
  readonly sphere = { centre: [0.5, 0.5, 0.5] as [number, number, number], radius: 0.5 };
  /** m/s, an upper bound on the speed of any collider's surface, a wheel's spin apart. */
  speed = 0.5;
  private readonly boxes: readonly Box[];
  private readonly motion: Motion;
  private readonly point = createVector();
  private readonly probes: Float64Array;
  private readonly probeHeights: Float64Array;

  constructor(model: Model, motion: Motion, colliders: readonly Collider[]) {
    this.motion = motion;
    this.boxes = colliders.map((collider) => new Box(model, collider));
    const counts = this.boxes.map(({ gaps }) => 3 * (Math.max(...gaps) + 1) ** 2);
    this.probeHeights = new Float64Array(Math.max(0, ...counts));
    this.probes = new Float64Array(3 * this.probeHeights.length);
  }

  /** Begins a review. */
  update(): void {
    const { boxes, sphere } = this;
    const { position, velocity: v, angularVelocity: w } = this.motion;
    let radius = 0;
    let fastest = 0;
    for (let i = 0; i < boxes.length; i++) {
      const { body, reach, tyred } = boxes[i];
      const at = 3 * body;
      const x = position[at] - position[0];
      const y = position[at + 1] - position[1];
      const z = position[at + 2] - position[2];
      const speed = Math.sqrt(v[at] * v[at] + v[at + 1] * v[at + 1] + v[at + 2] * v[at + 2]);
      const spin = Math.sqrt(w[at] * w[at] + w[at + 1] * w[at + 1] + w[at + 2] * w[at + 2]);
      radius = Math.max(radius, Math.sqrt(x * x + y * y + z * z) + reach);
      fastest = Math.max(fastest, speed + (tyred ? 0 : spin * reach));
    }
    for (let axis = 0; axis < 3; axis++) sphere.centre[axis] = position[axis];
    sphere.radius = radius + REVIEW_MARGIN + fastest * REVIEW_TIME;
    this.speed = fastest;
  }

  /** Whether a collider could reach a sphere. */
  readonly touches = ({ centre, radius }: Sphere): boolean => {
    const { point, motion, boxes } = this;
    const reach = radius + REVIEW_MARGIN + this.speed * REVIEW_TIME;
    for (let i = 0; i < boxes.length; i++) {
      const { body, half, localCentre, localAxes } = boxes[i];
      for (let axis = 0; axis < 3; axis++) point[axis] = centre[axis];
      addFrom(point, motion.position, body, -1);
      unrotateInto(point, motion.rotation, body, point);
      addFrom(point, localCentre, 0, -1);
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const unit = localAxes[axis];
        const along = point[0] * unit[0] + point[1] * unit[1] + point[2] * unit[2];
        const outside = Math.max(0, Math.abs(along) - half[axis]);
        squared += outside * outside;
      }
      if (squared < reach * reach) return true;
    }
    return false;
  };

  /** Whether a collider could reach a box. It may say so of one that is a little further off. */
  touchesBox(other: OrientedBox): boolean {
    for (let i = 0; i < this.boxes.length; i++) {
      const box = this.boxes[i];
      box.place(this.motion);
      if (!this.faceParts(box, other) && !this.faceParts(other, box)) return true;
    }
    return false;
  }

  /** Whether a collider will be close to the ground at the next review. */
  nearsGround(ground: Ground): boolean {
    const { boxes, motion, probes, probeHeights } = this;
    const w = motion.angularVelocity;
    for (let i = 0; i < boxes.length; i++) {
      const box = boxes[i];
      if (box.tyred) continue;
      box.place(motion);
      addFrom(box.centre, motion.velocity, box.body, REVIEW_TIME);
      const tilting = Math.abs(w[3 * box.body]) + Math.abs(w[3 * box.body + 1]);
      const rising = Math.max(0, motion.velocity[3 * box.body + 2]);
      const slack = PROBE_SLACK + (tilting * box.reach + rising) * REVIEW_TIME;
      if (ground.boundSlope) box.boundClearance(ground);
      if (box.clearance > slack) continue;
      const count = box.writeProbes(probes);
      for (let j = 0; j < count; j++) probeHeights[j] = probes[3 * j + 2];
      readHeights(ground, probes, count);
      for (let j = 0; j < count; j++) if (probeHeights[j] - probes[3 * j + 2] < slack) return true;
    }
    return false;
  }

  /** Whether `other` stays beyond one of the faces of `box` until the next review. */
  private faceParts(box: OrientedBox, other: OrientedBox): boolean {
    const margin = REVIEW_MARGIN + this.speed * REVIEW_TIME;
    for (let face = 0; face < 3; face++) {
      const normal = box.axes[face];
      let gap = Math.abs(dotVectors(normal, other.centre) - dotVectors(normal, box.centre));
      for (let i = 0; i < 3; i++)
        gap -= Math.abs(dotVectors(normal, other.axes[i])) * other.half[i];
      if (gap > box.half[face] + margin) return true;
    }
    return false;
  }
}
