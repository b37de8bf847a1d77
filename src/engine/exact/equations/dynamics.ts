// Kane's equations in the free speeds: H·u̇ = f. Loop forces do no work on those speeds, so they
// never appear. Everything is in the root's axes. docs/exact-engine.md derives it.

import { GRAVITY } from '../../../math/scalar.ts';
import { ROOT_SPEEDS } from '../../state.ts';
import { add, AXES, cross, dot, isZero, matrixOf, scale, sub } from '../../../trace/algebra.ts';
import { transform, transformBack, ZERO, type Matrix } from '../../../trace/algebra.ts';
import { type Vector } from '../../../trace/algebra.ts';
import { minus, plus, sum, times } from '../../../trace/arithmetic.ts';
import type { Value } from '../../../trace/trace.ts';
import type { Elimination } from './elimination.ts';
import { inertiaOf } from './inertia.ts';
import {
  accelerationAt,
  jointRate,
  velocityAt,
  type Kinematics,
  type Twist,
  type Twists,
} from './kinematics.ts';
import { SymmetricSystem } from './symmetric-system.ts';
import type { Part, Rates, Speed, Tree } from './tree.ts';

export interface Conditions {
  /** s */
  readonly timeStep: number;
  /** The bodies whose loads are read. */
  readonly loadedBodies: readonly number[];
  /**
   * Whether velocity-dependent terms look half a step ahead. Speeds lag poses by that much, and
   * making it up is what keeps energy and momentum to second order.
   */
  readonly leading: boolean;
}

/** What one unit of a free speed does to the mechanism. */
export interface Mode {
  readonly speed: Speed;
  readonly rates: Rates;
  /** The velocity of each moved body's centre of mass, and its angular velocity. */
  readonly twists: Twists;
}

export class Dynamics {
  readonly tree: Tree;
  readonly kinematics: Kinematics;
  readonly elimination: Elimination;
  /** From the root's axes to the world's. */
  readonly rootMatrix: Matrix;
  /** m/s² */
  readonly gravity: Vector;
  /** Twins first and the root last, which keeps H sparse as it is eliminated. */
  readonly modes: readonly Mode[];
  /** Every joint's speed now, and every body's motion relative to the root. */
  readonly rates: Rates;
  readonly velocities: Twists;
  /** m/s² in each loop row, and the q̈ of dependent speeds that cancels it. */
  readonly rowDrift: readonly Value[];
  readonly rateDrift: Rates;
  private readonly conditions: Conditions;
  private readonly rootSpin: Vector;
  private readonly leadingRates: Rates;
  private readonly relativeVelocities: Twists;
  private readonly relativeDrifts: readonly Twists[];

  constructor(elimination: Elimination, conditions: Conditions) {
    const { kinematics, free } = elimination;
    const { tree } = kinematics;
    this.tree = tree;
    this.kinematics = kinematics;
    this.elimination = elimination;
    this.conditions = conditions;
    this.rootMatrix = matrixOf(tree.read('rootRotation', [0], 4));
    this.gravity = transformBack(this.rootMatrix, [0, 0, -GRAVITY]);
    const ordered = free.toReversed().toSorted((a, b) => Number(b.twin) - Number(a.twin));
    this.modes = [...ordered.map((speed) => this.jointMode(speed)), ...this.rootModes()];
    this.rates = elimination.complete(new Map(free.map((speed) => [speed, this.valueOf(speed)])));
    this.velocities = kinematics.twists(this.rates);

    const ahead = (speed: Speed): Value =>
      plus(this.valueOf(speed), conditions.leading ? tree.read('lead', speed.index)[0] : 0);
    const rates = elimination.complete(new Map(free.map((speed) => [speed, ahead(speed)])));
    const spins = tree.model.floating ? this.modes.slice(-3) : undefined;
    this.rootSpin = spins?.map(({ speed }) => ahead(speed)) ?? ZERO;
    this.leadingRates = rates;
    this.rowDrift = elimination.rowDrift(rates);
    this.rateDrift = elimination.complete(new Map(), this.rowDrift);
    this.relativeVelocities = kinematics.twists(rates);
    this.relativeDrifts = [kinematics.drift(rates), kinematics.twists(this.rateDrift)];
  }

  /** A free speed now. */
  valueOf(speed: Speed): Value {
    if (speed.part.parent) return this.tree.trace.load(this.tree.speedCell(speed));
    const inWorld = this.tree.read(speed.component < 3 ? 'rootVelocity' : 'rootSpin', [0], 3);
    return transformBack(this.rootMatrix, inWorld)[speed.component % 3];
  }

  /** The acceleration of a body's centre of mass, and its angular one, while u̇ = 0. */
  drift(part: Part): Twist {
    const { kinematics, rootSpin } = this;
    const offset = kinematics.centreOffset(part);
    const velocity = this.relativeVelocities.get(part)!;
    const [first, second] = this.relativeDrifts.map((twists) => twists.get(part)!);
    const relative = {
      linear: add(first.linear, second.linear),
      angular: add(first.angular, second.angular),
    };
    // The centripetal and Coriolis terms of the root's turning axes.
    const swept = add(
      cross(rootSpin, kinematics.centre(part)),
      scale(velocityAt(velocity, offset), 2),
    );
    return {
      linear: add(accelerationAt(relative, velocity, offset), cross(rootSpin, swept)),
      angular: add(relative.angular, cross(rootSpin, velocity.angular)),
    };
  }

  /** H and f, with one unknown for each mode. */
  equations(): SymmetricSystem {
    const system = new SymmetricSystem(this.modes.map(({ speed }) => speed.twin));
    for (const part of this.tree.parts) {
      this.addBody(system, part);
      if (part.parent) this.addJoint(system, part);
      if (part.body.carried !== 0) this.addRotor(system, part);
    }
    if (this.tree.model.floating) this.addPayload(system);
    return system;
  }

  /** u̇ for each mode. */
  accelerations(): Value[] {
    // A floating mechanism falls as one, so gravity is added here and not to each body.
    return this.equations()
      .solve()
      .map((value, i) => {
        const { part, component } = this.modes[i].speed;
        return part.parent ? value : plus(value, this.gravity[component] ?? 0);
      });
  }

  /** `share` of the outside loads on a body, with their moment about the centre of mass of `about`. */
  private loadsOn(part: Part, share: Value, about: Part): { force: Vector; torque: Vector } {
    const { tree, kinematics } = this;
    const loaded = part.bodies.some((body) => this.conditions.loadedBodies.includes(body));
    const [force, torque] = (['force', 'torque'] as const).map((field) =>
      scale(transformBack(this.rootMatrix, tree.read(field, part.bodies, 3)), loaded ? share : 0),
    );
    const { arm, turn } = kinematics.frame(part);
    const ownCentre = add(about === part ? ZERO : arm, turn(part.ownCentre));
    const lever = sub(ownCentre, kinematics.centreOffset(about));
    return { force, torque: add(torque, cross(lever, force)) };
  }

  private addBody(system: SymmetricSystem, part: Part): void {
    const { tree } = this;
    const { mass, carried } = part.body;
    const inertia = inertiaOf(this.kinematics, part);
    const applied = this.loadsOn(part, minus(1, carried), part);

    const drift = this.drift(part);
    const spin = this.spinOf(part);
    const falling = tree.model.floating ? drift.linear : sub(drift.linear, this.gravity);
    const force = sub(applied.force, scale(falling, mass));
    const turning = add(transform(inertia, drift.angular), cross(spin, transform(inertia, spin)));
    const torque = sub(applied.torque, turning);

    const moving = [...this.modes.entries()].filter(([, { twists }]) => twists.has(part));
    for (const [row, { twists }] of moving) {
      const { linear, angular } = twists.get(part)!;
      const momentum = scale(linear, mass);
      const angularMomentum = transform(inertia, angular);
      for (const [column, other] of moving.filter(([index]) => index >= row)) {
        const twist = other.twists.get(part)!;
        const entry = plus(dot(twist.linear, momentum), dot(twist.angular, angularMomentum));
        system.addEntry(row, column, entry, part.twin);
      }
      system.addLoad(row, plus(dot(linear, force), dot(angular, torque)), part.twin);
    }
  }

  /**
   * A balanced wheel whose mass its carrier has. With `a` its axle and `ω` the carrier's spin, what is
   * left of its energy is J·(q̇ a·ω + ½ q̇²).
   */
  private addRotor(system: SymmetricSystem, part: Part): void {
    const carrier = part.parent!;
    const { rotor, carried } = part.body;
    const { axis } = this.kinematics.frame(part);
    const { force, torque } = this.loadsOn(part, carried, carrier);
    const carrierSpin = add(this.rootSpin, this.relativeVelocities.get(carrier)!.angular);
    const momentum = scale(axis, times(rotor, jointRate(part, this.leadingRates)));
    const gain = times(rotor, jointRate(part, this.rateDrift));
    const moment = sub(torque, add(cross(carrierSpin, momentum), scale(axis, gain)));
    const driving = dot(axis, this.loadsOn(part, carried, part).torque);
    const effort = minus(driving, plus(gain, times(rotor, dot(axis, this.drift(carrier).angular))));

    const shares = this.modes.map(({ rates, twists }) => {
      const { linear, angular } = twists.get(carrier) ?? { linear: ZERO, angular: ZERO };
      return { linear, angular, own: jointRate(part, rates), carrying: dot(axis, angular) };
    });
    shares.forEach(({ linear, angular, own, carrying }, row) => {
      const load = sum([dot(linear, force), dot(angular, moment), times(own, effort)]);
      system.addLoad(row, load, part.twin);
      shares.slice(row).forEach((other, i) => {
        const entry = plus(times(own, plus(other.own, other.carrying)), times(carrying, other.own));
        system.addEntry(row, row + i, times(rotor, entry), part.twin);
      });
    });
  }

  /** A point mass on the root. It is read from memory, so that changing it needs no new code. */
  private addPayload(system: SymmetricSystem): void {
    const [mass, ...offset] = this.tree.read('payload', [0], 4);
    const first = this.modes.length - ROOT_SPEEDS;
    const velocities = [...AXES, ...AXES.map((axis) => cross(axis, offset))];
    const force = scale(cross(cross(this.rootSpin, offset), this.rootSpin), mass);
    velocities.forEach((velocity, row) => {
      const momentum = scale(velocity, mass);
      for (let column = row; column < ROOT_SPEEDS; column++) {
        system.addEntry(first + row, first + column, dot(velocities[column], momentum), false);
      }
      system.addLoad(first + row, dot(velocity, force), false);
    });
  }

  /** A joint's own acceleration while u̇ = 0. A ball's is as its parent sees it. */
  private jointDrift(part: Part): Vector {
    if (part.type !== 'spherical') return [jointRate(part, this.rateDrift)];
    const gain = sub(this.drift(part).angular, this.drift(part.parent!).angular);
    return sub(gain, cross(this.spinOf(part.parent!), this.spinOf(part)));
  }

  private spinOf(part: Part): Vector {
    return add(this.rootSpin, this.relativeVelocities.get(part)!.angular);
  }

  /** An implicit damper acts on the rate after the step, which adds c·dt to the joint's armature. */
  private addJoint(system: SymmetricSystem, part: Part): void {
    const { tree, conditions } = this;
    const { damping, armature } = part.joint!;
    const ball = part.type === 'spherical';
    const applied = ball ? ZERO : tree.read('jointEffort', part.joints);
    const slip = (rates: Rates, twists: Twists): Vector => {
      if (!ball) return [jointRate(part, rates)];
      return sub(twists.get(part)?.angular ?? ZERO, twists.get(part.parent!)?.angular ?? ZERO);
    };
    const damped = sub(applied, scale(slip(this.rates, this.velocities), damping));
    const effort = sub(damped, scale(this.jointDrift(part), armature));
    const ratios = this.modes.map(({ rates, twists }) => slip(rates, twists));
    ratios.forEach((ratio, row) => {
      system.addLoad(row, dot(ratio, effort), part.twin);
      const inertia = scale(ratio, plus(armature, times(damping, conditions.timeStep)));
      for (let column = row; column < ratios.length; column++) {
        system.addEntry(row, column, dot(inertia, ratios[column]), part.twin);
      }
    });
  }

  private jointMode(speed: Speed): Mode {
    const rates = this.elimination.complete(new Map([[speed, 1]]));
    const twists = new Map<Part, Twist>();
    for (const [part, twist] of this.kinematics.twists(rates)) {
      if (isZero(twist.linear) && isZero(twist.angular)) continue;
      const linear = velocityAt(twist, this.kinematics.centreOffset(part));
      twists.set(part, { linear, angular: twist.angular });
    }
    return { speed, rates, twists };
  }

  private rootModes(): Mode[] {
    const { parts, model } = this.tree;
    return Array.from({ length: model.floating ? ROOT_SPEEDS : 0 }, (_, component) => {
      const axis = AXES[component % 3];
      const twistOf = (part: Part): Twist =>
        component < 3
          ? { linear: axis, angular: ZERO }
          : { linear: cross(axis, this.kinematics.centre(part)), angular: axis };
      return {
        speed: { index: [component], twin: false, part: parts[0], component },
        rates: new Map(),
        twists: new Map(parts.map((part) => [part, twistOf(part)])),
      };
    });
  }
}
