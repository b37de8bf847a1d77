// The physics thread. It keeps its own time, so drawing never changes a result.

import { createRace } from '../../race/race.ts';
import { tuningOf } from '../../sim/simulation.ts';
import { withParameters } from '../../urdf/parameters.ts';
import { decodeCircuit } from '../../world/circuit-file.ts';
import { flatWorld } from '../../world/flat.ts';
import type { Circuit } from '../../world/circuit.ts';
import { generateWorld } from '../../world/worlds.ts';
import { Garage } from './garage.ts';
import type { LogJob } from './log-job.ts';
import { Pacer } from './pacer.ts';
import type { FromWorker, PageCar, PhysicsCommands, Snapshot, ToWorker } from './protocol.ts';
import { Session } from './session.ts';
import { createTuned } from './tuned-car.ts';
import { Watch } from './watch.ts';

/** ms of sleep when no step is due. */
const NAP = 4;
/** ms between the snapshots of a running simulation. */
const SNAPSHOT_INTERVAL = 7;
/** A page that has this many messages unread gets no more until it catches up. */
const MAX_UNREAD = 6;

const pacer = new Pacer(() => performance.now() / 1000);
let generated: Circuit | undefined;
let session: Session;
const garage = new Garage();
const logJobs = new Map<number, LogJob>();
let logJobCount = 0;
let unread = 0;
let lastPosted = 0;
let ticking = false;
/** Calls and ticks run one at a time, although a call may wait for an engine to load. */
let queue = Promise.resolve();

function enqueue(job: () => void | Promise<void>): void {
  queue = queue.then(job).catch(reportError);
}

function post(message: FromWorker): void {
  self.postMessage(message);
}

function postSnapshots(snapshots: Snapshot[] = [session.snapshot()]): void {
  unread++;
  lastPosted = performance.now();
  post({ type: 'snapshots', snapshots, pace: pacer.pace });
}

// A timer waits at least 4 ms, which a machine that is behind cannot spare. A message does not.
const wakeUp = new MessageChannel();
wakeUp.port1.addEventListener('message', () => enqueue(tick));
wakeUp.port1.start();

function tick(): void {
  ticking = pacer.running && !session.stopped;
  if (!ticking) return;
  const steps = pacer.run(() => session.step(1));
  const due = steps > 0 && performance.now() - lastPosted >= SNAPSHOT_INTERVAL;
  if (session.stopped || (due && unread < MAX_UNREAD)) postSnapshots();
  if (pacer.behind) wakeUp.port2.postMessage(null);
  else setTimeout(() => enqueue(tick), NAP);
}

function withEngineNote(car: PageCar): PageCar {
  return { ...car, engineNote: session.simulation.engineNote };
}

const commands: PhysicsCommands = {
  generate({ name, seed }) {
    generated = generateWorld(name, seed);
    return { ...generated, ground: undefined };
  },
  start: ({ source, tunings, circuit, engine, opponents, recording }) =>
    garage
      .load(source, tunings, async (model, changes) => {
        const field =
          recording && (await import('../replay/recorded-field.ts')).recordedField(recording);
        const world = circuit ? decodeCircuit(circuit) : (field?.world ?? generated ?? flatWorld());
        const race =
          opponents > 0
            ? await createRace(withParameters(model, changes), { world, opponents })
            : undefined;
        const simulation = race?.cars[0] ?? (await createTuned(model, changes, { world, engine }));
        session = new Session(simulation, race, recording && new Watch(simulation, recording));
        session.namedEngine = engine;
      })
      .then((car) => (recording ? garage.inherit(tuningOf(session.simulation).changes) : car))
      .then(withEngineNote),
  setCar: ({ source, tunings }) =>
    garage
      .load(source, tunings, (model, changes) => session.setCar(model, changes))
      .then(withEngineNote),
  async tune(tuning) {
    const taken = await garage.tune(tuning, (changes) => session.tune(changes));
    pacer.restart();
    return taken;
  },
  urdfText: (assists) => garage.urdfText(assists),
  shift: (by) => session.shift(by),
  setManual: (on) => session.setManual(on),
  setAssists: (assists) => session.setAssists(assists),
  watchLoads: (on) => session.watchLoads(on),
  holdJoint: ({ joint, target }) => session.holdJoint(joint, target),
  stints: () => session.tape.stints(),
  recording(stint) {
    const { model, failed, file } = session.save(stint);
    const result = failed ? undefined : {};
    return file({
      scenario: 'a drive',
      worldSeed: generated?.seed,
      ...garage.notes(model),
      result,
    });
  },
  async startLog({ stint, format }) {
    const { startLogJob } = await import('./log-job.ts');
    const { model, engine, file } = session.save(stint);
    const { world } = session.simulation;
    logJobs.set(++logJobCount, await startLogJob({ model, world, engine }, file(null), format));
    return logJobCount;
  },
  async continueLog(job) {
    const progress = await logJobs.get(job)!();
    if (progress.file) logJobs.delete(job);
    return progress;
  },
  setIntent: (intent) => session.setIntent(intent),
  setRate: (rate) => pacer.setRate(rate),
  setAutopilot: (on) => session.setAutopilot(on),
  async setEngine(engine) {
    await session.setEngine(engine);
    pacer.restart();
  },
  place: (placement) => session.place(placement),
  recover: () => session.recover(),
  restart: () => session.restart(),
  stateHash: () => session.stateHash(),
  advance(stepCounts) {
    const snapshots = stepCounts.map((count) => {
      session.step(count);
      return session.snapshot();
    });
    postSnapshots(snapshots);
  },
};

async function answer(name: keyof PhysicsCommands, argument: unknown): Promise<void> {
  try {
    const value = await commands[name](argument as never);
    if (name !== 'advance' && name !== 'generate') postSnapshots();
    post({ type: 'result', value });
  } catch (error) {
    post({ type: 'error', message: error instanceof Error ? error.message : String(error) });
  }
  if (!ticking) tick();
}

self.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'received') unread--;
  else enqueue(() => answer(data.name, data.argument));
});
