import type { Loads, Motion } from '../../engine/engine.ts';
import { sum } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import type { Mechanism } from '../../model/weld.ts';
import type { Vehicle } from '../vehicle.ts';
import { BarEnd } from './anti-roll-bar.ts';
import { Damper } from './damper.ts';
import { findSuspensionParts } from './parts.ts';
import { ProgressiveSpring } from './spring.ts';

type Kind = 'springs' | 'dampers' | 'bars';

/** What the suspension adds to the joints' own linear springs and dampers. It remembers nothing. */
export class Suspension {
  private readonly springs: readonly ProgressiveSpring[];
  private readonly dampers: readonly Damper[];
  private readonly bars: readonly BarEnd[];

  /** `inertias` are the effective ones of the mechanism's joints. */
  constructor(
    model: Model,
    { jointIndex }: Mechanism,
    vehicle: Vehicle,
    inertias: readonly number[],
  ) {
    const { springs, dampers, bars } = findSuspensionParts(model, vehicle);
    this.springs = springs.map((part) => {
      const index = jointIndex[part.joint];
      return new ProgressiveSpring(part, model.joints[part.joint], index, inertias[index]);
    });
    this.dampers = dampers.map((part) => {
      const index = jointIndex[part.joint];
      return new Damper(part, model.joints[part.joint], index, inertias[index]);
    });
    this.bars = bars.flatMap((bar) =>
      [bar.left, bar.right].map((seat) => new BarEnd(bar, seat, jointIndex, inertias)),
    );
  }

  /** A loop for each kind, so that each call has one target. */
  apply(motion: Motion, { jointEffort }: Loads): void {
    const { springs, dampers, bars } = this;
    for (let i = 0; i < springs.length; i++) {
      springs[i].evaluate(motion);
      jointEffort[springs[i].joint] += springs[i].effort;
    }
    for (let i = 0; i < dampers.length; i++) {
      dampers[i].evaluate(motion);
      jointEffort[dampers[i].joint] += dampers[i].effort;
    }
    for (let i = 0; i < bars.length; i++) {
      bars[i].evaluate(motion);
      jointEffort[bars[i].joint] += bars[i].effort;
    }
  }

  /** N or N·m along the axis of one of the mechanism's joints, for the telemetry. */
  effortOn(joint: number, kind: Kind, motion: Motion): number {
    const parts = [...this[kind]].filter((part) => part.joint === joint);
    for (const part of parts) part.evaluate(motion);
    return sum(parts.map((part) => part.effort));
  }
}
