// A game's colliders as things to hit. Its world stands still while the car takes a frame's steps,
// so bodies are carried on here by their velocities, and get their impulses at the end.

import type RAPIER from '@dimforge/rapier3d-compat';
import { fromVector } from '../engine/rapier/library.ts';
import { compose, invert, type Pose } from '../math/pose.ts';
import { fromRotationVector, multiply, rotate, unrotate, type Quat } from '../math/quat.ts';
import { addScaled, readVec3, scale, sub, type Vec3 } from '../math/vec3.ts';
import type { Mover, Obstacle, Obstacles } from '../world/obstacles.ts';
import type { Host } from './frame.ts';
import { piecesOf, type Piece, type PieceSearch } from './shapes.ts';

class HostMover implements Mover {
  centre!: Vec3;
  principalFrame!: Quat;
  mass!: number;
  principalInertia!: Vec3;
  readonly speeds = new Float64Array(6);
  private readonly body: RAPIER.RigidBody;
  private readonly host: Host;
  private before = new Float64Array(6);

  constructor(host: Host, body: RAPIER.RigidBody) {
    this.host = host;
    this.body = body;
    this.read();
  }

  get pose(): Pose {
    return { position: this.centre, quaternion: this.principalFrame };
  }

  read(): void {
    const { body } = this;
    const { frame } = this.host;
    // A body that is locked on some axes only is taken as free, and Rapier drops the rest.
    const isFree = (inverses: readonly number[]): boolean =>
      body.isDynamic() && inverses.some((inverse) => inverse !== 0);
    const slides = isFree(fromVector(body.effectiveInvMass()));
    const { m11, m22, m33 } = body.effectiveWorldInvInertia();
    const turning = (value: number): number =>
      isFree([m11, m22, m33]) && value > 0 ? value : Infinity;
    const { x, y, z, w } = body.principalInertiaLocalFrame();
    const inertia = body.principalInertia();
    this.centre = frame.vectorIn(body.worldCom());
    this.principalFrame = multiply(frame.poseIn(body).quaternion, [x, y, z, w]);
    this.mass = slides ? body.mass() : Infinity;
    this.principalInertia = [turning(inertia.x), turning(inertia.y), turning(inertia.z)];
    this.speeds.set([...frame.vectorIn(body.linvel()), ...frame.vectorIn(body.angvel())]);
    this.before = this.speeds.slice();
  }

  advance(seconds: number): void {
    const turn = fromRotationVector(scale(readVec3(this.speeds, 3), seconds));
    this.centre = addScaled(this.centre, readVec3(this.speeds, 0), seconds);
    this.principalFrame = multiply(turn, this.principalFrame);
  }

  handBack(): void {
    const { body, speeds, before, principalFrame } = this;
    const { frame } = this.host;
    if (speeds.every((speed, i) => speed === before[i])) return;
    const change = (at: number): Vec3 => sub(readVec3(speeds, at), readVec3(before, at));
    const [x, y, z] = unrotate(principalFrame, change(3));
    const inertia = body.principalInertia();
    const moment = rotate(principalFrame, [x * inertia.x, y * inertia.y, z * inertia.z]);
    body.applyImpulse(frame.vectorOut(scale(change(0), body.mass())), true);
    body.applyTorqueImpulse(frame.vectorOut(moment), true);
  }
}

class HostObstacle implements Obstacle {
  readonly shape: Obstacle['shape'];
  mover: HostMover | undefined = undefined;
  bearsTyres = false;
  /** In its mover, or else in the world. */
  local!: Pose;

  constructor({ shape }: Piece) {
    this.shape = shape;
  }

  get pose(): Pose {
    return this.mover ? compose(this.mover.pose, this.local) : this.local;
  }
}

/** Rapier's setters of a size leave `collider.shape` as it was. */
function isResized(collider: RAPIER.Collider): boolean {
  const { halfExtents, radius, halfHeight } = collider.shape as Partial<
    Pick<RAPIER.Cuboid, 'halfExtents'> & Pick<RAPIER.Capsule, 'radius' | 'halfHeight'>
  >;
  const differs = (known: number, now: number): boolean => Math.abs(known - now) > 1e-5 * now;
  if (halfExtents) {
    const now = fromVector(collider.halfExtents()!);
    return fromVector(halfExtents).some((half, axis) => differs(half, now[axis]));
  }
  if (radius !== undefined && differs(radius, collider.radius())) return true;
  return halfHeight !== undefined && differs(halfHeight, collider.halfHeight());
}

export class HostObstacles implements Obstacles {
  readonly includeGround = true;
  private readonly host: Host;
  /** A collider makes a new `shape` when it is changed. */
  private readonly pieces = new WeakMap<
    RAPIER.Collider,
    { shape: RAPIER.Shape; near: PieceSearch }
  >();
  private readonly obstacles = new WeakMap<Piece, HostObstacle>();
  private readonly movers = new Map<RAPIER.RigidBody, HostMover>();
  private present: readonly Obstacle[] = [];

  constructor(host: Host) {
    this.host = host;
  }

  near(): readonly Obstacle[] {
    return this.present;
  }

  /** `near` is all within `reach` of `centre`, which is all that the car could meet in the frame. */
  beginFrame(near: readonly RAPIER.Collider[], centre: Vec3, reach: number): void {
    const { frame, bears } = this.host;
    const earlier = new Map(this.movers);
    this.movers.clear();
    this.present = near.flatMap((collider) => {
      const body = collider.parent();
      const mover = body && !body.isFixed() ? this.moverOf(body, earlier.get(body)) : undefined;
      const pose = frame.poseIn(collider);
      const local = mover ? compose(invert(mover.pose), pose) : pose;
      return this.piecesOf(collider)(pose, centre, reach).map((piece) => {
        const obstacle = this.obstacles.get(piece) ?? new HostObstacle(piece);
        this.obstacles.set(piece, obstacle);
        obstacle.mover = mover;
        obstacle.bearsTyres = bears(collider);
        obstacle.local = compose(local, piece.origin);
        return obstacle;
      });
    });
  }

  advance(seconds: number): void {
    for (const mover of this.movers.values()) mover.advance(seconds);
  }

  endFrame(): void {
    for (const mover of this.movers.values()) mover.handBack();
  }

  private moverOf(body: RAPIER.RigidBody, earlier?: HostMover): HostMover {
    if (!this.movers.has(body)) {
      earlier?.read();
      this.movers.set(body, earlier ?? new HostMover(this.host, body));
    }
    return this.movers.get(body)!;
  }

  private piecesOf(collider: RAPIER.Collider): PieceSearch {
    if (isResized(collider)) collider.clearShapeCache();
    const { shape } = collider;
    if (this.pieces.get(collider)?.shape !== shape) {
      this.pieces.set(collider, { shape, near: piecesOf(this.host.rapier, shape) });
    }
    return this.pieces.get(collider)!.near;
  }
}
