import type { Model } from '../src/index.ts';
import type { Frame } from './reference/frames.ts';
import { coordinateFromFrames } from './reference/tree.ts';

const TURN = 2 * Math.PI;

/** Follows the steering joint and every mimic with a slide in it, from link frames alone. */
export class RackGauge {
  /** m, the largest error so far; undefined on a car with no such mimic. */
  worstError: number | undefined;
  private readonly model: Model;
  /** Hinges' angles are counted on through whole turns. */
  private readonly coordinates = new Map<number, number>();

  constructor(model: Model, steeringJoint: number) {
    this.model = model;
    const geared = model.joints.flatMap(({ mimic }, joint) => (mimic ? [joint, mimic.leader] : []));
    for (const joint of [steeringJoint, ...geared]) {
      this.coordinates.set(joint, model.nominal.coordinates[joint] as number);
    }
  }

  coordinate(joint: number): number {
    return this.coordinates.get(joint) ?? NaN;
  }

  /** Call it at least twice in each turn of a hinge. */
  read(frames: Frame[]): void {
    const { joints } = this.model;
    for (const [joint, last] of this.coordinates) {
      const now = coordinateFromFrames(this.model, joint, frames);
      const turns = joints[joint].type === 'revolute' ? Math.round((last - now) / TURN) : 0;
      this.coordinates.set(joint, now + turns * TURN);
    }
    joints.forEach(({ type, mimic }, joint) => {
      if (!mimic) return;
      const wanted = mimic.multiplier * this.coordinate(mimic.leader) + mimic.offset;
      const error = Math.abs(this.coordinate(joint) - wanted);
      if (type === 'prismatic') this.record(error);
      else if (joints[mimic.leader].type === 'prismatic') {
        this.record(error / Math.abs(mimic.multiplier));
      }
    });
  }

  private record(error: number): void {
    this.worstError = Math.max(this.worstError ?? 0, error);
  }
}
