// Blows on the body from the ground, a wall or a prop: sudden changes of the whole car's momentum
// that its tyres, its weight and the air do not explain.

import type { Motion } from '../../engine/engine.ts';
import { STATUS } from '../../engine/state.ts';
import { rotateTensor, times } from '../../math/mat3.ts';
import { readQuat, rotate } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { add, addScaled, cross, dot, length, normalize, readVec3 } from '../../math/vec3.ts';
import { scale, sub, UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Link } from '../../model/model.ts';
import type { Simulation } from '../../sim/api.ts';
import { designOf } from '../../sim/design.ts';
import { carOf, completeMotionOf } from '../../sim/simulation.ts';
import type { Strike } from './strike.ts';

/** An engine may spread a blow over this many steps. */
const BLOW_STEPS = 3;
/** m above a bare plane. A body that is higher is some steps from any blow, and is not watched. */
const CLEAR = 0.1;

/** N·s, and N·m·s about the root's centre of mass; or m/s there, and rad/s. */
interface Screw {
  readonly linear: Vec3;
  readonly angular: Vec3;
}

interface Blow {
  readonly time: number;
  readonly steps: number;
  readonly impulse: Screw;
  /** Of the root's motion. */
  readonly change: Screw;
}

const NOTHING: Screw = { linear: ZERO, angular: ZERO };

function sumOf(a: Screw, b: Screw): Screw {
  return { linear: add(a.linear, b.linear), angular: add(a.angular, b.angular) };
}

/** What does not bounce loses the speed that it met with, and half of that times the impulse. */
function strikeOf({ time, impulse, change }: Blow): Strike {
  const work = Math.abs(dot(impulse.linear, change.linear) + dot(impulse.angular, change.angular));
  const speed = work / length(impulse.linear);
  return { kind: 'contact', time, speed, unit: 'm/s', energy: work / 2 };
}

export class BodyStrikes {
  private readonly simulation: Simulation;
  private readonly bodies: readonly Link[];
  private readonly leastImpulse: number;
  private readonly starts: number[];
  /** Of each body before the last step. */
  private readonly velocity: Float64Array;
  private readonly angularVelocity: Float64Array;
  /** N·s that the whole car gained in the step before. */
  private gain?: Vec3;
  /** Only the exact engine tells its clearance. */
  private readonly status?: Float64Array;
  private isClear = false;
  private blow?: Blow;
  private worst?: Strike;

  /** The time of each strike of more than `leastImpulse`, N·s, is added to `starts`. */
  constructor(simulation: Simulation, leastImpulse: number, starts: number[]) {
    const motion = completeMotionOf(simulation);
    this.simulation = simulation;
    this.bodies = designOf(simulation.model).mechanism.model.links;
    this.leastImpulse = leastImpulse;
    this.starts = starts;
    if (simulation.engine === 'exact') this.status = carOf(simulation).fields.status;
    this.velocity = motion.velocity.slice();
    this.angularVelocity = motion.angularVelocity.slice();
  }

  watch(): void {
    const { bodies, velocity } = this;
    const wasClear = this.isClear;
    this.isClear = !this.blow && this.status !== undefined && this.status[STATUS.clearance] > CLEAR;
    if (this.isClear) return;
    const motion = completeMotionOf(this.simulation);
    const gain: [number, number, number] = [0, 0, 0];
    for (let i = 0; i < velocity.length; i++) {
      gain[i % 3] += bodies[(i / 3) | 0].mass * (motion.velocity[i] - velocity[i]);
    }
    // Reading the tyres is dear, so it waits for a jolt. A body that rests on the ground gives none.
    if (this.blow || (!wasClear && this.gain && length(sub(gain, this.gain)) > this.leastImpulse)) {
      this.follow(motion);
    }
    this.gain = wasClear ? undefined : gain;
    velocity.set(motion.velocity);
    this.angularVelocity.set(motion.angularVelocity);
  }

  hardest(): Strike[] {
    if (this.blow) this.end(this.blow);
    return this.worst ? [this.worst] : [];
  }

  private follow(motion: Motion): void {
    const impulse = this.unexplained(motion);
    const time = Number(this.simulation.time.toFixed(9));
    if (length(impulse.linear) <= this.leastImpulse) {
      if (this.blow) this.end(this.blow);
      return;
    }
    if (!this.blow) this.starts.push(time);
    const before = this.blow ?? { time, steps: 0, impulse: NOTHING, change: NOTHING };
    this.blow = {
      time: before.time,
      steps: before.steps + 1,
      impulse: sumOf(before.impulse, impulse),
      change: sumOf(before.change, this.changeOf(motion, 0)),
    };
    if (this.blow.steps === BLOW_STEPS) this.end(this.blow);
  }

  private end(blow: Blow): void {
    const strike = strikeOf(blow);
    if (!this.worst || strike.energy > this.worst.energy) this.worst = strike;
    this.blow = undefined;
  }

  private changeOf(motion: Motion, body: number): Screw {
    const change = (now: Float64Array, before: Float64Array): Vec3 =>
      sub(readVec3(now, 3 * body), readVec3(before, 3 * body));
    return {
      linear: change(motion.velocity, this.velocity),
      angular: change(motion.angularVelocity, this.angularVelocity),
    };
  }

  /** The impulse of the last step that came through no tyre. */
  private unexplained(motion: Motion): Screw {
    const { timeStep } = this.simulation;
    const { wheels, pose, velocity, drag, downforce } = this.simulation.telemetry();
    const centre = readVec3(motion.position, 0);
    const at = (point: Vec3, linear: Vec3, angular: Vec3): Screw => ({
      linear,
      angular: add(angular, cross(sub(point, centre), linear)),
    });
    const gained = this.bodies.map(({ mass, inertia }, body) => {
      const { linear, angular } = this.changeOf(motion, body);
      return at(
        readVec3(motion.position, 3 * body),
        scale(addScaled(linear, UNIT_Z, GRAVITY * timeStep), mass),
        times(rotateTensor(readQuat(motion.rotation, 4 * body), inertia), angular),
      );
    });
    const tyres = wheels.map(({ contactPoint, force, moment }) =>
      at(contactPoint, scale(force, -timeStep), scale(moment, -timeStep)),
    );
    const pressed = scale(rotate(pose.quaternion, UNIT_Z), downforce);
    const air = drag > 0 ? addScaled(pressed, normalize(velocity), drag) : pressed;
    return [...gained, ...tyres, at(centre, scale(air, timeStep), ZERO)].reduce(sumOf);
  }
}
