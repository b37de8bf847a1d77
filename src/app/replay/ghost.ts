// The best lap and its ghost. The browser keeps one for each car, world and seed.

import { createGhostView, type GhostView } from '../../view/car/ghost.ts';
import type { Frame } from '../../view/frame.ts';
import type { World } from '../../world/world.ts';
import type { Page } from '../load.ts';
import type { Readout } from '../panels/readout.ts';
import type { Lap } from '../physics/lap-tracer.ts';
import type { Snapshot } from '../physics/protocol.ts';
import { unusualSeed, type WorldChoice } from '../settings.ts';
import { onStoredElsewhere, store } from '../storage.ts';
import { betterOf, LAP_FORMAT, poseOnLap, recallLap } from './best-lap.ts';

/** s into the lap at `frame`, which may trail the instant at which the lap's clock was read. */
export function lapTimeAt(
  frame: Frame,
  { readout, telemetry }: Pick<Snapshot, 'readout' | 'telemetry'>,
): number | undefined {
  const { current } = readout.lap ?? {};
  return current === undefined ? undefined : current + frame.telemetry.time - telemetry.time;
}

/** A world's usual seed is left out, as it is in the keys that browsers hold already. */
export function bestLapKey(world: World, choice: WorldChoice, car: string): string {
  const seed = unusualSeed(choice);
  const parts = [
    world.name,
    world.track?.points.length,
    car,
    ...(seed === undefined ? [] : [seed]),
  ];
  return `best lap ${JSON.stringify(parts)}`;
}

export class Ghost {
  view?: GhostView;
  private readonly scene: Page['scene'];
  private readonly key: string;
  private best?: Lap;
  private readonly stopListening: () => void;

  constructor({ scene, model, world, settings }: Page) {
    this.scene = scene;
    this.key = bestLapKey(world, settings, model.name);
    this.best = recallLap(this.key);
    this.stopListening = onStoredElsewhere(this.key, () => this.offer());
  }

  /** A lap in a race, where cars push each other, or in a recording does not count. */
  follow({ finishedLap, readout, watching }: Snapshot): void {
    if (finishedLap && !readout.race && !watching) this.offer(finishedLap);
  }

  /** With the best time of all visits. A race shows its own. */
  withBest(readout: Readout): Readout {
    const { lap, race } = readout;
    if (!lap || race || !this.best) return readout;
    return { ...readout, lap: { ...lap, best: this.best.time } };
  }

  /** It is compared with what is stored now, which another tab may have bettered. */
  private offer(lap?: Lap): void {
    const stored = recallLap(this.key);
    const known = this.best ? betterOf(stored, this.best) : stored;
    this.best = lap ? betterOf(known, lap) : known;
    if (this.best && this.best !== stored) store(this.key, LAP_FORMAT, this.best);
  }

  /** Puts it where it was `time` s into its lap. Without a time it is hidden. */
  show(time: number | undefined, frame: Frame): void {
    const { best } = this;
    const pose = best && time !== undefined ? poseOnLap(best, time) : undefined;
    if (pose && !this.view) {
      this.view = createGhostView(this.scene.carView.shapes);
      this.scene.stage.scene.add(this.view.object);
    }
    this.view?.update(pose, frame.telemetry.pose.position);
  }

  dispose(): void {
    this.stopListening();
    this.view?.dispose();
  }
}
