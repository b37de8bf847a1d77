import { createSimulation, functionWorld, type Simulation, type Surface } from '../src/index.ts';
import { TestAborted } from './aborted.ts';
import { Frame } from './reference/frames.ts';
import { paceOf, type Subject } from './subject.ts';

/** s at full size. Readings are averaged over blocks, since the engine's f32 makes them noisy. */
const BLOCK_TIME = 0.1;
/** Readings are steady once this many blocks agree: over half a cycle of a car's bounce. */
const STEADY_BLOCKS = 5;
const MAX_BLOCKS = 300;

const SLIP_PLATES: Surface = { name: 'slip plates', grip: 0, rollingResistance: 0 };
const LOCKED_PLATES: Surface = { name: 'locked plates', grip: 1, rollingResistance: 0 };

function meanOf(samples: readonly number[][]): number[] {
  return samples[0].map(
    (_, i) => samples.reduce((total, sample) => total + sample[i], 0) / samples.length,
  );
}

function widestSpread(samples: readonly number[][]): number {
  const spreads = samples[0].map((_, i) => {
    const values = samples.map((sample) => sample[i]);
    return Math.max(...values) - Math.min(...values);
  });
  return Math.max(...spreads);
}

/**
 * The simulated car on a level floor, without drag or rolling resistance. The floor starts as slip
 * plates, so that the tyres store no side force while the car settles.
 */
export class Rig {
  readonly simulation: Simulation;
  private readonly floor: { surface: Surface };

  private constructor(simulation: Simulation, floor: { surface: Surface }) {
    this.simulation = simulation;
    this.floor = floor;
  }

  /** Runs `test` on a new rig, and frees it. */
  static async use<T>(subject: Subject, test: (rig: Rig) => T): Promise<T> {
    const floor = { surface: SLIP_PLATES };
    // A flat world's surface is read only once, and this one's in every step.
    const world = functionWorld(() => 0, { surface: () => floor.surface });
    const options = { world, engine: subject.engine, airDensity: 0 };
    const simulation = await createSimulation(subject.simulated, options);
    try {
      return test(new Rig(simulation, floor));
    } finally {
      simulation.dispose();
    }
  }

  /** Gives the floor its grip. */
  lockPlates(): void {
    this.floor.surface = LOCKED_PLATES;
  }

  frames(): Frame[] {
    return this.simulation.linkPoses().map((pose) => Frame.of(pose));
  }

  /** The number of steps in what is `seconds` on a full-size car. */
  stepsIn(seconds: number): number {
    const { vehicle, timeStep } = this.simulation;
    return Math.ceil((seconds * paceOf(vehicle)) / timeStep);
  }

  /** Steps, reading after each, until every reading is steady to `tolerance`. Returns their means. */
  settle(read: () => number[], tolerance: number): number[] {
    const start = this.simulation.time;
    const blocks: number[][] = [];
    while (blocks.length < MAX_BLOCKS) {
      const samples = Array.from({ length: this.stepsIn(BLOCK_TIME) }, () => {
        this.simulation.step();
        return read();
      });
      blocks.push(meanOf(samples));
      const recent = blocks.slice(-STEADY_BLOCKS);
      if (recent.length === STEADY_BLOCKS && widestSpread(recent) < tolerance) {
        return meanOf(recent);
      }
    }
    const waited = (this.simulation.time - start).toFixed(1);
    throw new TestAborted(`the car did not come to rest in ${waited} s`);
  }
}
