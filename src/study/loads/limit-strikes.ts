// Strikes on joints' hard limits, found from the joints' positions.

import { configurationOf } from '../../engine/motion.ts';
import { findFreedoms } from '../../kinematics/freedoms.ts';
import { mobilityOf, type Mobility } from '../../kinematics/mobility.ts';
import { times } from '../../math/mat3.ts';
import { dot, reject } from '../../math/vec3.ts';
import type { Configuration } from '../../model/model.ts';
import type { Mechanism } from '../../model/weld.ts';
import type { Simulation } from '../../sim/api.ts';
import { designOf } from '../../sim/design.ts';
import { carOf, completeMotionOf } from '../../sim/simulation.ts';
import type { Strike } from './strike.ts';

/** m or rad. A joint this near to a hard limit is on it. */
const ON_LIMIT = 1e-5;

interface Limit {
  /** Of `model.joints`. */
  readonly joint: number;
  readonly kind: 'lower' | 'upper';
  /** The joint's place in the mechanism, and its coordinate on the limit. */
  readonly place: number;
  readonly at: number;
  /** m or rad left before the limit after the last step, and the rate at which that step used it up. */
  room: number;
  rate: number;
  /** N·s for each m/s or rad/s that is stopped, in the nominal pose. */
  impulse?: number;
  hardest?: { time: number; speed: number; configuration: Configuration };
}

export class LimitStrikes {
  private readonly simulation: Simulation;
  private readonly mechanism: Mechanism;
  private readonly leastImpulse: number;
  private readonly starts: number[];
  private readonly limits: Limit[];
  private nominal?: Mobility;

  /** The time of each strike of more than `leastImpulse`, N·s, is added to `starts`. */
  constructor(simulation: Simulation, leastImpulse: number, starts: number[]) {
    this.simulation = simulation;
    this.mechanism = designOf(simulation.model).mechanism;
    this.leastImpulse = leastImpulse;
    this.starts = starts;
    const positions = simulation.jointPositions();
    const { jointIndex } = this.mechanism;
    this.limits = simulation.model.joints.flatMap((own, joint) =>
      (['lower', 'upper'] as const)
        // A joint whose limits are equal is locked, and strikes nothing.
        .filter(
          (kind) => Number.isFinite(own[kind]) && own.lower < own.upper && jointIndex[joint] >= 0,
        )
        .map((kind) => ({
          joint,
          kind,
          place: jointIndex[joint],
          at: own[kind],
          room: Math.abs(own[kind] - positions[joint]),
          rate: 0,
        })),
    );
  }

  watch(): void {
    const { timeStep } = this.simulation;
    const { jointPosition } = carOf(this.simulation).fields;
    for (const limit of this.limits) {
      const position = jointPosition[limit.place];
      const room = limit.kind === 'lower' ? position - limit.at : limit.at - position;
      const rate = (limit.room - room) / timeStep;
      // The step that ends on the limit is cut short by it, so the one before may be the faster.
      if (room < ON_LIMIT && limit.room >= ON_LIMIT) this.note(limit, Math.max(rate, limit.rate));
      limit.room = room;
      limit.rate = rate;
    }
  }

  hardest(): Strike[] {
    const { model, jointIndex } = this.mechanism;
    return this.limits.flatMap(({ joint, kind, hardest }) => {
      if (!hardest) return [];
      const { time, speed, configuration } = hardest;
      const { name, type } = this.simulation.model.joints[joint];
      // Tyres and springs give nothing in an instant, so the mechanism meets the impulse freely.
      const inertia = mobilityOf(model, configuration).jointInertia(jointIndex[joint]);
      const unit = type === 'prismatic' ? 'm/s' : 'rad/s';
      return { kind, joint: name, time, speed, unit, energy: (inertia * speed * speed) / 2 };
    });
  }

  private note(limit: Limit, speed: number): void {
    const { simulation } = this;
    limit.impulse ??= this.impulseOf(limit.joint);
    if (!(limit.impulse * speed > this.leastImpulse)) return;
    const time = Number(simulation.time.toFixed(9));
    this.starts.push(time);
    if (speed <= (limit.hardest?.speed ?? 0)) return;
    const configuration = configurationOf(this.mechanism.model, completeMotionOf(simulation));
    limit.hardest = { time, speed, configuration };
  }

  /** A hinge's moment is taken on the radius of gyration of its child about it. */
  private impulseOf(joint: number): number {
    const { model, jointIndex } = this.mechanism;
    this.nominal ??= mobilityOf(model, model.nominal);
    const inertia = this.nominal.jointInertia(jointIndex[joint]);
    if (!Number.isFinite(inertia)) return 0;
    const { type, child, axis } = model.joints[jointIndex[joint]];
    if (type === 'prismatic') return inertia;
    const { mass, com, inertia: tensor } = model.links[child];
    const arm = reject(com, axis);
    const lever = Math.sqrt(dot(arm, arm) + dot(axis, times(tensor, axis)) / mass);
    return inertia / (lever || findFreedoms(model).size);
  }
}
