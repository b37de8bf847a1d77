// The description of a mechanism: read-only plain data in SI units, whichever file it came from.

import type { Mat3 } from '../math/mat3.ts';
import type { Pose } from '../math/pose.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Source } from './errors.ts';
import type { VehicleSettings } from './settings.ts';

export interface MassProperties {
  /** kg */
  readonly mass: number;
  /** Centre of mass, m, in the link's frame. */
  readonly com: Vec3;
  /** kg·m², about `com`, in the link's axes. */
  readonly inertia: Mat3;
}

/** Cylinders and capsules run along local z; a capsule's length is between its sphere centres. */
export type Geometry =
  | { readonly type: 'box'; readonly size: Vec3 }
  | { readonly type: 'sphere'; readonly radius: number }
  | { readonly type: 'cylinder' | 'capsule'; readonly radius: number; readonly length: number }
  | {
      readonly type: 'mesh';
      readonly filename: string;
      readonly scale: Vec3;
      /**
       * Corners of its convex hull: m, in the shape's frame, with `scale` already applied.
       * `withHulls` sets it on collision meshes, and on the visuals of a wheel that has no other
       * shape. Absent if the file was not read.
       */
      readonly hull?: readonly Vec3[];
    };

/** An XML element that has no bearing on the physics, kept so that it can be written again. */
export interface Markup {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly text: string;
  readonly children: readonly Markup[];
}

export interface Shape {
  /** In the link's frame. */
  readonly origin: Pose;
  readonly geometry: Geometry;
  /** A visual's material and drawing hints. */
  readonly markup?: readonly Markup[];
}

export interface Link extends MassProperties {
  readonly name: string;
  readonly collisions: readonly Shape[];
  readonly visuals: readonly Shape[];
  /** Not a `<link>` of the file, but added to build what it says, such as a planar joint. */
  readonly implied?: boolean;
  readonly source: Source;
}

/** A continuous joint is a revolute one whose limits are infinite. */
export type JointType = 'fixed' | 'revolute' | 'prismatic' | 'spherical';

/**
 * A joint's position: rad (revolute), m (prismatic), 0 (fixed), or the child's rotation in the
 * joint frame (spherical).
 */
export type Coordinate = number | Quat;

/** q = multiplier · q(leader) + offset. It passes force both ways. */
export interface Mimic {
  /** Index of the leading joint. */
  readonly leader: number;
  readonly multiplier: number;
  readonly offset: number;
}

/** Units are given for a prismatic joint; read N·m for N and rad for m on the others. */
export interface Joint {
  readonly name: string;
  readonly type: JointType;
  /** Index of the parent link. */
  readonly parent: number;
  /** Index of the child link: always this joint's own index plus one. */
  readonly child: number;
  /** The joint frame in the parent link. At coordinate zero it is also the child's frame. */
  readonly origin: Pose;
  /** Unit vector in the joint frame. */
  readonly axis: Vec3;
  /** Hard stops, m; infinite where there is none. */
  readonly lower: number;
  readonly upper: number;
  /** N, the most that a controller may apply; infinite if the file sets no limit. */
  readonly effortLimit: number;
  /** m/s, as the file gives it. Nothing enforces it. */
  readonly velocityLimit?: number;
  /** N/m. The spring's force is -stiffness · (q - springRest). */
  readonly stiffness: number;
  readonly springRest: Coordinate;
  /** N·s/m */
  readonly damping: number;
  /** N, Coulomb friction with sticking. */
  readonly friction: number;
  /** kg, met by the joint's own acceleration alone: a motor's rotor × its gear ratio². Absent if 0. */
  readonly armature?: number;
  readonly mimic?: Mimic;
  /** Not a `<joint>` of the file, but the carrier of an implied link or of a free body. */
  readonly implied?: boolean;
  readonly source: Source;
}

/** Shuts a loop: axis · (point on link 2 - point on link 1) = 0 for each of `axes`. */
export interface Closure {
  /** For messages and reports, such as `pin upper_arm/upright`. */
  readonly name: string;
  readonly link1: number;
  readonly link2: number;
  /** m, in link 1's frame. */
  readonly anchor1: Vec3;
  /** m, in link 2's frame. */
  readonly anchor2: Vec3;
  /** The blocked directions: orthonormal, in link 1's frame. Three for a pin. */
  readonly axes: readonly Vec3[];
  /** Not a loop of the file, but a further point of one, such as a hinge's second. */
  readonly implied?: boolean;
  readonly source: Source;
}

export interface Configuration {
  /** The root link in the world, whose z is up. */
  readonly base: Pose;
  /** One for each joint. */
  readonly coordinates: readonly Coordinate[];
}

export interface Model {
  readonly name: string;
  /** The `<robot>` element. */
  readonly source: Source;
  /** False when the root link is the world itself. */
  readonly floating: boolean;
  /** Depth first from the root, siblings in file order. */
  readonly links: readonly Link[];
  /** `joints[i]` carries `links[i + 1]`. */
  readonly joints: readonly Joint[];
  readonly closures: readonly Closure[];
  /** The assembled pose, in which the mechanism starts. */
  readonly nominal: Configuration;
  readonly settings: VehicleSettings;
  /** Materials, transmissions and plug-ins. */
  readonly markup?: readonly Markup[];
  /** What was ignored or assumed, each naming its place in the file. */
  readonly warnings: readonly string[];
}
