import { TIME_STEP, type Loads, type Motion } from '../../engine/engine.ts';
import { atan } from '../../math/elementary.ts';
import { times } from '../../math/mat3.ts';
import {
  addFrom,
  addInto,
  createVector,
  crossInto,
  dotVectors,
  rotateInto,
  setVector,
  type Vector,
} from '../../math/packed.ts';
import { toOuter } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { dot, readVec3, sub, type Vec3 } from '../../math/vec3.ts';
import type { Mechanism } from '../../model/weld.ts';
import { createGroundSample, type Ground, type GroundLoad } from '../../world/ground.ts';
import type { Wheel } from '../vehicle.ts';
import { Contact } from './contact.ts';
import { Friction } from './friction.ts';
import { RadialSpring } from './radial.ts';

/** What a tyre did in the last step. Vectors are in the world frame. */
export interface TyreReport {
  /** N, the ground's force along its normal. */
  readonly load: number;
  /** N and N·m: the ground's whole action on the tyre, at `contactPoint`. */
  readonly force: Vec3;
  readonly moment: Vec3;
  /** m; in the air, the tyre's lowest point. */
  readonly contactPoint: Vec3;
  /** m, along the normal and averaged across the tread. A sprung slide's is not included. */
  readonly deflection: number;
  /** Positive when the tread pushes the wheel forward. */
  readonly slipRatio: number;
  /** rad, positive when the wheel slides to its left. */
  readonly slipAngle: number;
  /** Combined slip over the slip of peak grip: above 1 the tyre is sliding. */
  readonly slip: number;
  /** The name of the surface; empty in the air. */
  readonly surface: string;
}

// Places in `Tyre.state`. The first three carry over from step to step; the rest are the report.
const PHASE = 0;
const GROUND_VELOCITY = 1;
const STRAIN = 4;
const FORCE = 7;
const MOMENT = 10;
const POINT = 13;
const LOAD = 16;
const DEFLECTION = 17;
const SLIP_RATIO = 18;
const SLIP_TANGENT = 19;
const SLIP = 20;
const STATE_SIZE = 21;

/** m/s of the tread, below which rolling resistance fades to nothing. */
const ROLLING_FADE = 0.05;

/** The force element between one wheel and the ground. */
export class Tyre {
  /** Everything that changes. Copy it out and back to save and restore the tyre. */
  readonly state = new Float64Array(STATE_SIZE);
  private readonly groundVelocity = this.state.subarray(GROUND_VELOCITY, GROUND_VELOCITY + 3);
  private readonly strain = this.state.subarray(STRAIN, STRAIN + 3);
  private readonly force = this.state.subarray(FORCE, FORCE + 3);
  private readonly moment = this.state.subarray(MOMENT, MOMENT + 3);
  private readonly point = this.state.subarray(POINT, POINT + 3);
  private readonly groundLoad: GroundLoad = { point: this.point, force: this.force };

  readonly body: number;
  /** In the body's frame: from its centre of mass to the tyre's centre (m), and the spin axis. */
  private readonly centreInBody: Vector;
  private readonly axisInBody: Vector;
  private readonly radius: number;
  private readonly rollingResistance: number;
  /** kg, the spin inertia over the radius squared. */
  private readonly spinMass: number;
  private readonly contact: Contact;
  private readonly spring: RadialSpring;
  private readonly friction: Friction;

  // Workspace, in the world frame. `velocity` is the tyre centre's over the ground; `arm` runs from
  // that centre to the contact point.
  private readonly sample = createGroundSample();
  private readonly fromMassCentre = createVector();
  private readonly velocity = createVector();
  private readonly angularVelocity = createVector();
  private readonly arm = createVector();
  private readonly normal = createVector();
  private readonly scratch = createVector();

  constructor(mechanism: Mechanism, wheel: Wheel) {
    const { tyre } = wheel;
    this.body = mechanism.bodyOfLink[wheel.link];
    const { mass, com, inertia } = mechanism.model.links[this.body];
    const pose = mechanism.linkInBody[wheel.link];
    const axis = rotate(pose.quaternion, wheel.axis);
    this.centreInBody = Float64Array.from(sub(toOuter(pose, wheel.centre), com));
    this.axisInBody = Float64Array.from(axis);
    this.radius = tyre.radius;
    this.rollingResistance = tyre.rollingResistance;
    this.spinMass = dot(axis, times(inertia, axis)) / (tyre.radius * tyre.radius);
    this.contact = new Contact(tyre.radius, tyre.width, wheel.radialSlide !== undefined);
    this.spring = new RadialSpring(tyre, mass);
    this.friction = new Friction(tyre, this.spinMass);
  }

  /** Adds the ground's action to `loads`, and advances the tyre by one step. */
  apply(motion: Motion, ground: Ground, loads: Loads): void {
    const { contact, force, moment, scratch, state } = this;
    this.follow(motion);
    contact.find(ground);
    for (let i = FORCE; i < STATE_SIZE; i++) state[i] = 0;
    if (contact.count > 0) {
      this.sampleGround(ground);
      this.addLoad();
    }
    if (state[LOAD] === 0) {
      this.lift();
      return;
    }
    this.addFriction();
    this.addRollingResistance();

    for (let i = 0; i < 3; i++) {
      this.point[i] = contact.centre[i] + this.arm[i];
      scratch[i] = this.fromMassCentre[i] + this.arm[i];
    }
    crossInto(scratch, scratch, force);
    for (let i = 0; i < 3; i++) {
      loads.force[3 * this.body + i] += force[i];
      loads.torque[3 * this.body + i] += scratch[i] + moment[i];
    }
    ground.press?.(this.groundLoad, TIME_STEP);
  }

  get slipRatio(): number {
    return this.state[SLIP_RATIO];
  }

  reset(): void {
    this.state.fill(0);
  }

  report(): TyreReport {
    const { state } = this;
    return {
      load: state[LOAD],
      force: readVec3(state, FORCE),
      moment: readVec3(state, MOMENT),
      contactPoint: readVec3(state, POINT),
      deflection: state[DEFLECTION],
      slipRatio: state[SLIP_RATIO],
      slipAngle: atan(state[SLIP_TANGENT]),
      slip: state[SLIP],
      surface: state[LOAD] > 0 ? this.sample.surface.name : '',
    };
  }

  /** Reads the wheel's motion, and moves the stations back by as much as it has moved on. */
  private follow(motion: Motion): void {
    const { body, contact, fromMassCentre, velocity, angularVelocity, state } = this;
    rotateInto(fromMassCentre, motion.rotation, body, this.centreInBody);
    rotateInto(contact.axis, motion.rotation, body, this.axisInBody);
    for (let i = 0; i < 3; i++) {
      contact.centre[i] = motion.position[3 * body + i] + fromMassCentre[i];
      angularVelocity[i] = motion.angularVelocity[3 * body + i];
    }
    crossInto(velocity, angularVelocity, fromMassCentre);
    addFrom(velocity, motion.velocity, body, 1);

    contact.orient();
    const { forward, spacing } = contact;
    const speed = dotVectors(velocity, forward) - dotVectors(this.groundVelocity, forward);
    const phase = state[PHASE] + speed * TIME_STEP;
    state[PHASE] = phase - Math.floor(phase / spacing) * spacing;
    contact.phase = state[PHASE];
  }

  /** Asks for the surface and its velocity amid the touches. */
  private sampleGround(ground: Ground): void {
    const { centre, touches, count } = this.contact;
    const { sample } = this;
    let total = 0;
    let x = 0;
    let y = 0;
    for (let t = 0; t < count; t++) {
      const weight = touches[t].share * touches[t].depth;
      total += weight;
      x += weight * touches[t].arm[0];
      y += weight * touches[t].arm[1];
    }
    this.state[DEFLECTION] = total;
    ground.sample(centre[0] + x / total, centre[1] + y / total, centre[2], sample);
    setVector(this.groundVelocity, sample.velocityX, sample.velocityY, sample.velocityZ);
    addInto(this.velocity, 0, this.groundVelocity, -1);
  }

  /** Sums the touches into one force at their load-weighted point, and the moment left over. */
  private addLoad(): void {
    const { contact, force, moment, arm, scratch } = this;
    let total = 0;
    setVector(arm, 0, 0, 0);
    for (let t = 0; t < contact.count; t++) {
      const touch = contact.touches[t];
      crossInto(scratch, touch.arm, touch.normal);
      const parting =
        dotVectors(this.velocity, touch.normal) + dotVectors(this.angularVelocity, scratch);
      const push = touch.share * touch.gain * this.spring.force(touch.depth, -touch.gain * parting);
      total += push;
      for (let i = 0; i < 3; i++) {
        force[i] += push * touch.normal[i];
        moment[i] += push * scratch[i];
        arm[i] += push * touch.arm[i];
      }
    }

    const load = Math.sqrt(dotVectors(force, force));
    this.state[LOAD] = load;
    if (load === 0) return;
    for (let i = 0; i < 3; i++) {
      arm[i] /= total;
      this.normal[i] = force[i] / load;
    }
    crossInto(scratch, arm, force);
    addInto(moment, 0, scratch, -1);
  }

  private addFriction(): void {
    const { friction, normal, scratch, state } = this;
    const { along, across } = friction;
    const heading = along.direction;
    crossInto(heading, this.contact.axis, normal);
    // A wheel lying flat has no heading, and any will do.
    if (dotVectors(heading, heading) < 1e-12) setVector(heading, normal[2], 0, -normal[0]);
    const size = Math.sqrt(dotVectors(heading, heading));
    for (let i = 0; i < 3; i++) heading[i] /= size;
    crossInto(across.direction, normal, heading);

    crossInto(scratch, this.angularVelocity, this.arm);
    addInto(scratch, 0, this.velocity, 1);
    along.slipSpeed = dotVectors(scratch, heading);
    across.slipSpeed = dotVectors(scratch, across.direction);
    friction.travelSpeed = dotVectors(this.velocity, heading);
    friction.load = state[LOAD];
    friction.grip = this.sample.surface.grip;
    friction.advance(this.strain);

    for (let i = 0; i < 3; i++) {
      this.force[i] += along.force * heading[i] + across.force * across.direction[i];
    }
    state[SLIP_RATIO] = friction.slipRatio;
    state[SLIP_TANGENT] = friction.slipTangent;
    state[SLIP] = friction.slip;
  }

  private addRollingResistance(): void {
    const { axis } = this.contact;
    crossInto(this.scratch, axis, this.arm);
    const lever = Math.sqrt(dotVectors(this.scratch, this.scratch));
    const drag = this.state[LOAD] * this.rollingResistance * this.sample.surface.rollingResistance;
    const speed = dotVectors(this.angularVelocity, axis) * lever;
    // The fade widens under a great load, so that one step never reverses the spin.
    const fade = Math.max(ROLLING_FADE, (drag * TIME_STEP) / this.spinMass);
    const torque = (drag * lever * speed) / Math.sqrt(speed * speed + fade * fade);
    for (let i = 0; i < 3; i++) this.moment[i] -= torque * axis[i];
  }

  /** In the air the carcass springs back. */
  private lift(): void {
    const { centre, up } = this.contact;
    for (let i = 0; i < 3; i++) {
      this.strain[i] = 0;
      this.point[i] = centre[i] - this.radius * up[i];
    }
  }
}
