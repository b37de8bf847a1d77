import { addFrom, createVector, rotateInto, unrotateInto, type Vector } from '../math/packed.ts';
import { toInner, type Pose } from '../math/pose.ts';
import { distance, length, readVec3, sub, type Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import type { Ground } from '../world/ground.ts';
import { boxSurfacePoints, halfExtents, type Sphere } from './bounds.ts';
import type { Collider } from './colliders.ts';
import type { Motion } from './engine.ts';

/** m between the points at which a collider looks for the ground. */
const PROBE_SPACING = 0.5;

/** m that the ground may rise between two probes, above what they see. */
const PROBE_SLACK = 0.08;

/** m of clearance that no probe loses between two looks. */
const FAR_ABOVE = 0.5;

/** The box around one collider, from its body's centre of mass in the link's axes. */
interface Part {
  readonly body: number;
  readonly pose: Pose;
  readonly half: Vec3;
  /** None on a wheel, whose tyre deals with the ground. */
  readonly probes: readonly Vector[];
}

/** The room that a mechanism's colliders take up as it moves. */
export class Outline {
  private readonly parts: Part[];
  private readonly motion: Motion;
  private readonly point = createVector();

  constructor(model: Model, motion: Motion, colliders: readonly Collider[]) {
    this.motion = motion;
    this.parts = colliders.map(({ body, origin, shape, tyred }) => {
      const position = sub(origin.position, model.links[body].com);
      const pose = { position, quaternion: origin.quaternion };
      const half = halfExtents(shape);
      const points = tyred ? [] : boxSurfacePoints(half, pose, PROBE_SPACING);
      return { body, pose, half, probes: points.map((point) => Float64Array.from(point)) };
    });
  }

  /** A sphere about the root's centre of mass that holds every collider. */
  sphere(): Sphere {
    const centre = readVec3(this.motion.position, 0);
    let radius = 0;
    for (const { body, pose, half } of this.parts) {
      const toBody = distance(readVec3(this.motion.position, 3 * body), centre);
      radius = Math.max(radius, toBody + length(pose.position) + length(half));
    }
    return { centre, radius };
  }

  /** m/s, an upper bound on the speed of any collider's surface, a wheel's spin apart. */
  speed(): number {
    let fastest = 0;
    for (const { body, pose, half, probes } of this.parts) {
      const spin = probes.length > 0 ? length(readVec3(this.motion.angularVelocity, 3 * body)) : 0;
      const sweep = spin * (length(pose.position) + length(half));
      fastest = Math.max(fastest, length(readVec3(this.motion.velocity, 3 * body)) + sweep);
    }
    return fastest;
  }

  touches({ centre, radius }: Sphere): boolean {
    const { point, motion } = this;
    return this.parts.some(({ body, pose, half }) => {
      point.set(centre);
      addFrom(point, motion.position, body, -1);
      unrotateInto(point, motion.rotation, body, point);
      const local = toInner(pose, readVec3(point, 0));
      const [x, y, z] = local.map((part, axis) => Math.max(0, Math.abs(part) - half[axis]));
      return length([x, y, z]) < radius;
    });
  }

  /** Whether a collider is close to the ground, or will be after moving on for `seconds`. */
  nearsGround(ground: Ground, seconds: number): boolean {
    const { point, motion } = this;
    for (const { body, probes } of this.parts) {
      const spin = length(readVec3(motion.angularVelocity, 3 * body));
      for (const probe of probes) {
        rotateInto(point, motion.rotation, body, probe);
        const reach = Math.abs(point[0]) + Math.abs(point[1]);
        const slack = PROBE_SLACK + spin * seconds * reach;
        addFrom(point, motion.position, body, 1);
        const clearance = point[2] - ground.height(point[0], point[1], point[2]);
        if (clearance < slack) return true;
        if (clearance > slack + FAR_ABOVE) continue;
        addFrom(point, motion.velocity, body, seconds);
        if (point[2] - ground.height(point[0], point[1], point[2]) < slack) return true;
      }
    }
    return false;
  }
}
