// One lap under the autopilot, judged from poses.

import { MathUtils, Vector3 } from 'three';
import {
  createAutopilot,
  createSimulation,
  describeVehicle,
  type Simulation,
  type World,
} from '../src/index.ts';
import { NotApplicable, TestAborted } from './aborted.ts';
import {
  atLeast,
  below,
  reportedOnly,
  within,
  withoutResult,
  type Check,
  type Reading,
} from './check.ts';
import { Frame, UP } from './reference/frames.ts';
import { loopGap } from './reference/loop-gap.ts';
import { Odometer } from './reference/odometer.ts';
import type { Subject } from './subject.ts';

/** s, the buggy's target on the bundled circuit, and that circuit's length in m. */
const LAP_TIME = 70;
const USUAL_LENGTH = 770;
/** m */
const LOOP_TOLERANCE = 50e-6;
const PROP_LIMIT = 0.1;
/** rad from the vertical, beyond which the car is not upright. */
const TILT_LIMIT = MathUtils.degToRad(60);
/** s: the lap is given up after `longestLap`, or after this long without gaining a wheelbase. */
const STUCK_TIME = 8;
/** m: the circuit's bumps, kerbs and jump are built for wheels of at least this radius. */
const SMALLEST_WHEEL = 0.2;
/** Of the top speed: the mean that a lap can be expected to reach. */
const LAP_PACE = 0.5;
/** Steps between looks at the car's place and tilt, and at the props. */
const CAR_INTERVAL = 10;
const PROP_INTERVAL = 250;

function longestLap(length: number): number {
  return 4 * LAP_TIME * Math.max(length / USUAL_LENGTH, 1);
}

/** The greatest of a series of values, and what it belonged to. */
class Peak {
  value = 0;
  note: string | undefined;

  offer(value: number, describe: () => string): void {
    if (value <= this.value) return;
    this.value = value;
    this.note = describe();
  }
}

/** Watches a lap. */
class Marshal {
  /** Why the lap ended before the line. */
  private retirement: string | undefined;
  private distance = 0;
  /** The last time that the car had gained a wheelbase, and its distance then. */
  private lastGain = { time: 0, distance: 0 };
  private readonly tilt = new Peak();
  private readonly gap = new Peak();
  private readonly propShift = new Peak();
  private readonly subject: Subject;
  private readonly simulation: Simulation;
  private readonly wheelbase: number;
  private readonly bodyInRoot: Frame;
  private readonly odometer: Odometer;

  constructor(subject: Subject, simulation: Simulation) {
    const { track, name } = simulation.world;
    if (!track) throw new TestAborted(`the world "${name}" has no track`);
    const vehicle = describeVehicle(subject.model);
    this.subject = subject;
    this.simulation = simulation;
    this.wheelbase = vehicle.wheelbase;
    this.bodyInRoot = Frame.of(vehicle.frame);
    this.odometer = new Odometer(track, this.body().origin);
  }

  get running(): boolean {
    return !this.retirement && this.distance < this.odometer.lapLength;
  }

  watchLoops(): void {
    const poses = this.simulation.linkPoses();
    for (const closure of this.subject.model.closures) {
      this.gap.offer(loopGap(closure, poses), () => `${closure.name}, ${this.place()}`);
    }
  }

  watchCar(): void {
    const { time } = this.simulation;
    const body = this.body();
    this.distance = this.odometer.read(body.origin);
    this.tilt.offer(body.direction(UP).angleTo(UP), () => `greatest tilt, ${this.place()}`);
    if (this.distance > this.lastGain.distance + this.wheelbase) {
      this.lastGain = { time, distance: this.distance };
    }
    if (this.tilt.value >= TILT_LIMIT) this.retirement = 'overturned';
    else if (time > this.lastGain.time + STUCK_TIME) this.retirement = 'stuck';
    else if (time > longestLap(this.odometer.lapLength)) this.retirement = 'out of time';
  }

  watchProps(): void {
    const poses = this.simulation.propPoses();
    this.simulation.world.props.forEach(({ kind, pose }, i) => {
      const shift = new Vector3(...poses[i].position).distanceTo(new Vector3(...pose.position));
      const [x, y] = pose.position.map((value) => value.toFixed(0));
      this.propShift.offer(shift, () => `the ${kind} at (${x}, ${y})`);
    });
  }

  stage(): string {
    return `${this.distance.toFixed(0)} of ${this.odometer.lapLength.toFixed(0)} m`;
  }

  checks(): Check[] {
    const { time } = this.simulation;
    const note = this.retirement && `${this.retirement} after ${time.toFixed(1)} s`;
    const reading = (peak: Peak, expected: number, unit: string): Reading => ({
      measured: peak.value,
      expected,
      unit,
      note: peak.note,
    });
    const lap = { measured: this.distance, expected: this.odometer.lapLength, unit: 'm', note };
    const lapTime = below('lap.time', { measured: time, expected: LAP_TIME, unit: 's' });
    const judgedTime =
      this.subject.bundled && !this.subject.elsewhere ? lapTime : reportedOnly(lapTime);
    return [
      atLeast('lap.distance', lap),
      note ? withoutResult('lap.time', 'fail', 'the lap was not finished') : judgedTime,
      below('lap.upright', reading(this.tilt, TILT_LIMIT, 'rad')),
      this.subject.model.closures.length === 0
        ? withoutResult('lap.loop-closure', 'skipped', 'the car has no loops')
        : within('lap.loop-closure', reading(this.gap, 0, 'm'), LOOP_TOLERANCE),
      this.simulation.world.props.length === 0
        ? withoutResult('lap.props', 'skipped', 'the world has no props')
        : below('lap.props', reading(this.propShift, PROP_LIMIT, 'm')),
    ];
  }

  private body(): Frame {
    return Frame.of(this.simulation.linkPoses()[0]).carry(this.bodyInRoot);
  }

  private place(): string {
    return `${this.distance.toFixed(0)} m into the lap`;
  }
}

function requireFitForTrack(subject: Subject, { track }: World): void {
  const { wheels, drive, steering, skidSteering } = describeVehicle(subject.model);
  if (!steering && !skidSteering) throw new NotApplicable('nothing steers the car');
  const radius = Math.min(...wheels.map(({ tyre }) => tyre.radius));
  if (radius < SMALLEST_WHEEL && track?.points.some(({ roughness }) => roughness > 0)) {
    const own = radius.toPrecision(2);
    throw new NotApplicable(
      `the track's rough parts are for wheels of ${SMALLEST_WHEEL} m radius, not ${own} m`,
    );
  }
  const length = track ? new Odometer(track, new Vector3()).lapLength : 0;
  if (length > LAP_PACE * drive.topSpeed * longestLap(length)) {
    const speed = drive.topSpeed.toPrecision(2);
    throw new NotApplicable(`at its top speed of ${speed} m/s a lap would take too long`);
  }
}

export async function checkLap(subject: Subject, world: World): Promise<Check[]> {
  requireFitForTrack(subject, world);
  const simulation = await createSimulation(subject.simulated, { world, engine: subject.engine });
  try {
    const drive = createAutopilot(simulation);
    const marshal = new Marshal(subject, simulation);
    for (let step = 1; marshal.running; step++) {
      drive();
      simulation.step();
      marshal.watchLoops();
      if (step % CAR_INTERVAL === 0) marshal.watchCar();
      if (step % PROP_INTERVAL === 0) {
        marshal.watchProps();
        subject.progress?.(marshal.stage());
      }
    }
    marshal.watchProps();
    return marshal.checks();
  } finally {
    simulation.dispose();
  }
}
