// The same car on the same circle in MuJoCo, with whichever options make it fastest.

import loadModule, { type MainModule, type MjData, type MjModel } from '@mujoco/mujoco';
import { loadModel } from '../../src/disk/files.ts';
import { TIME_STEP } from '../../src/engine/engine.ts';
import { clamp } from '../../src/math/scalar.ts';
import { InputError } from '../../src/model/errors.ts';
import type { Model } from '../../src/model/model.ts';
import { SCENARIOS } from '../../src/sim/scenarios.ts';
import { createSimulation } from '../../src/sim/simulation.ts';
import { writeMjcf } from '../../src/urdf/export/mjcf/mjcf.ts';
import type { Turn } from '../../src/vehicle/driving/circle.ts';
import { steerFor } from '../../src/vehicle/driving/controls.ts';
import type { Vehicle } from '../../src/vehicle/vehicle.ts';
import type { Outcome, Workload } from './workload.ts';

/** The values that are tried for each attribute of `<option>` and of its `<flag>`. */
const OPTIONS = {
  jacobian: ['auto', 'dense', 'sparse'],
  integrator: ['Euler', 'implicitfast'],
  solver: ['Newton', 'CG', 'PGS'],
  cone: ['pyramidal', 'elliptic'],
  iterations: ['100', '10', '2', '1'],
  ls_iterations: ['50', '5', '1'],
  tolerance: ['1e-8', '1e-4'],
};
const FLAGS = {
  eulerdamp: ['enable', 'disable'],
  island: ['enable', 'disable'],
  midphase: ['enable', 'disable'],
};

type Settings = Readonly<Record<string, string>>;

/** Steps between two touches of the controls, which are not timed. */
const BATCH = 50;
/** Steps to get onto the circle, and batches on it by which settings are judged. */
const RUN_UP = 4000;
const TRIAL_BATCHES = 60;
/** Settings count if speed and yaw rate are within this fraction of the turn's... */
const TURN_TOLERANCE = 0.25;
/** ...and no loop is open by more than this, m. */
const WIDEST_GAP = 1e-3;
/** A change of settings is kept if it leaves at most this fraction of the time. */
const WORTHWHILE = 0.99;
/** 1/s, of the speed loop. */
const SPEED_GAIN = 1.5;

/** Nothing to draw and nothing to hit but the tyres, with fixed links fused. */
function leanMjcf(model: Model, vehicle: Vehicle): string {
  const links = model.links.map((link) => ({ ...link, visuals: [], collisions: [] }));
  const { text } = writeMjcf({ ...model, links }, { vehicle });
  return text.replace('<compiler ', '<compiler fusestatic="true" ');
}

function withSettings(mjcf: string, settings: Settings): string {
  const attributes = (table: object): string =>
    Object.entries(settings)
      .flatMap(([name, value]) => (name in table ? `${name}="${value}"` : []))
      .join(' ');
  const flag = `<flag autoreset="disable" ${attributes(FLAGS)}/>`;
  const option = `<option timestep="${TIME_STEP}" ${attributes(OPTIONS)}>${flag}</option>`;
  return mjcf.replace(/<option [^>]*\/>/, option);
}

/** rad or m, where the steering joint must be for a curvature. */
function steeringTarget({ steering }: Vehicle, curvature: number): number {
  const { centre, left, right } = steering!;
  const steer = steerFor(steering!, curvature);
  return centre + Math.abs(steer) * ((steer > 0 ? left : right) - centre);
}

interface Task {
  readonly mujoco: MainModule;
  readonly mjcf: string;
  readonly vehicle: Vehicle;
  readonly turn: Turn;
}

class MujocoCar implements Workload {
  readonly settings: Settings;
  private readonly task: Task;
  private readonly model: MjModel;
  private readonly data: MjData;
  private distance = 0;
  private widestGap = 0;

  constructor(task: Task, settings: Settings) {
    const { mujoco, mjcf } = task;
    this.task = task;
    this.settings = settings;
    this.model = mujoco.MjModel.from_xml_string(withSettings(mjcf, settings));
    this.data = new mujoco.MjData(this.model);
    mujoco.mj_resetDataKeyframe(this.model, this.data, 0);
  }

  advance(count: number): number {
    let milliseconds = 0;
    for (let left = count; left > 0; left -= BATCH) {
      const steps = Math.min(left, BATCH);
      this.drive();
      milliseconds += this.timeSteps(steps);
      this.distance += this.speed() * steps * TIME_STEP;
      // The rows of the equalities come first.
      const gaps: Float64Array = this.data.efc_pos.subarray(0, this.data.ne);
      this.widestGap = Math.max(this.widestGap, ...gaps.map(Math.abs));
    }
    return milliseconds;
  }

  outcome(): Outcome {
    const settings = Object.entries(this.settings).map(([name, value]) => `${name}=${value}`);
    return {
      speed: this.distance / this.data.time,
      loopError: this.widestGap,
      state: this.data.qpos.join(),
      settings: settings.join(' '),
    };
  }

  /** Drives onto the circle. False if the car does not keep to it, or its loops open. */
  runUp(): boolean {
    const { speed, curvature } = this.task.turn;
    const near = (value: number, wanted: number): boolean =>
      Math.abs(value / wanted - 1) < TURN_TOLERANCE;
    for (let done = 0; done < RUN_UP; done += BATCH) {
      this.advance(BATCH);
      if (!(this.widestGap < WIDEST_GAP)) return false;
    }
    const yawRate = Math.hypot(...this.data.qvel.subarray(3, 6));
    return near(this.speed(), speed) && near(yawRate, speed * curvature);
  }

  dispose(): void {
    this.data.delete();
    this.model.delete();
  }

  private speed(): number {
    const [x, y] = this.data.qvel;
    return Math.hypot(x, y);
  }

  private drive(): void {
    const { vehicle, turn } = this.task;
    const push = vehicle.mass * SPEED_GAIN * (turn.speed - this.speed());
    const torque = push * vehicle.wheels[0].tyre.radius;
    this.data.ctrl[0] = clamp(torque / vehicle.drive.torque, -0.5, 0.5);
    this.data.ctrl[1] = Math.min(this.data.time, 1) * steeringTarget(vehicle, turn.curvature);
  }

  /**
   * The bindings have no call for many steps. So the cost of calling in from JavaScript is taken
   * off, by timing as many calls that have nothing to do: this model has no sensors.
   */
  private timeSteps(count: number): number {
    const { model, data } = this;
    const { mujoco } = this.task;
    const start = performance.now();
    for (let i = 0; i < count; i++) mujoco.mj_step(model, data);
    const stepped = performance.now();
    for (let i = 0; i < count; i++) mujoco.mj_sensorAcc(model, data);
    return stepped - start - (performance.now() - stepped);
  }
}

/** By the median of batches taken in turn, which a busy machine hardly moves. */
function beats(rival: MujocoCar, holder: MujocoCar): boolean {
  if (!rival.runUp()) return false;
  const ratio = (): number => rival.advance(BATCH) / holder.advance(BATCH);
  const ratios = Array.from({ length: TRIAL_BATCHES }, ratio).toSorted((a, b) => a - b);
  return ratios[TRIAL_BATCHES / 2] < WORTHWHILE && rival.outcome().loopError < WIDEST_GAP;
}

/** Changes one option at a time, and keeps each change that is quicker. */
function fastestCar(task: Task): MujocoCar | undefined {
  const choices = Object.entries({ ...FLAGS, ...OPTIONS });
  const defaults = choices.map(([name, values]) => [name, values[0]]);
  let best = new MujocoCar(task, Object.fromEntries(defaults));
  if (!best.runUp()) return undefined;
  for (const [name, values] of choices) {
    for (const value of values.slice(1)) {
      let other = new MujocoCar(task, { ...best.settings, [name]: value });
      if (beats(other, best)) [best, other] = [other, best];
      other.dispose();
    }
  }
  return best;
}

/** The turn that the scenario `circle` settles into. */
async function ourCircle(model: Model): Promise<Pick<Task, 'vehicle' | 'turn'>> {
  const car = await createSimulation(model);
  const run = SCENARIOS.circle.start(car);
  for (let step = 0; step < RUN_UP; step++) {
    run.drive();
    car.step();
  }
  const { speed, angularVelocity } = car.telemetry();
  car.dispose();
  return { vehicle: car.vehicle, turn: { speed, curvature: angularVelocity[2] / speed } };
}

export async function createMujocoCar(urdf?: string): Promise<Workload> {
  const model = loadModel(urdf);
  const { vehicle, turn } = await ourCircle(model);
  const task = { mujoco: await loadModule(), mjcf: leanMjcf(model, vehicle), vehicle, turn };
  const car = fastestCar(task);
  if (car) return car;
  throw new InputError('in MuJoCo this car does not hold the circle', model.source);
}
