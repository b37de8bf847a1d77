import { expect, it } from 'vitest';
import { loadModel } from '../../disk/files.ts';
import { createSimulation, tuningOf } from '../../sim/simulation.ts';
import { writeUrdf } from '../../urdf/export/urdf/urdf.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { cart } from '../../vehicle/describe/testing/cart.ts';
import { Garage } from '../physics/garage.ts';
import { Session } from '../physics/session.ts';
import { createTuned } from '../physics/tuned-car.ts';
import { knobsOf } from './knobs.ts';
import { scaleOf } from './knob.ts';
import { fittingTuning, parametersOf, tunedUrdf } from './tuned-urdf.ts';

const buggy = loadModel();
const tune = (model, tuning) =>
  parseUrdf(tunedUrdf(model, describeVehicle(model), tuning), 'tuned.urdf');

it.each([
  ['the buggy', buggy, 19],
  ['a cart with no settings', cart({ steered: 1.25 }), 8],
])('saves every knob of %s, at each end of its range', (_, model, least) => {
  const knobs = knobsOf(model, describeVehicle(model));
  expect(knobs.length).toBeGreaterThanOrEqual(least);
  for (const end of [0, 1]) {
    const ends = knobs.map(({ name, value, range = [value / 2, 2 * value] }) => [name, range[end]]);
    const tuned = tune(model, Object.fromEntries(ends));
    const read = knobsOf(tuned, describeVehicle(tuned)).map(({ name, value }) => [name, value]);
    expect(read).toEqual(ends.map(([name, value]) => [name, expect.closeTo(value, 6)]));
  }
});

it('shows every stop of every slider exactly', () => {
  for (const knob of knobsOf(buggy, describeVehicle(buggy))) {
    const { range, step, text } = scaleOf(knob);
    expect((range[1] - range[0]) / step, knob.name).toBeGreaterThan(40);
    for (let value = range[0]; value <= range[1]; value += step) {
      expect(parseFloat(text(value)), knob.name).toBeCloseTo(value / (knob.per ?? 1), 6);
    }
  }
});

it('leaves the other stroke alone, and gives the joint the mean of the two', () => {
  const tuned = tune(buggy, { 'front bump': 5000 });
  const vehicle = describeVehicle(tuned);
  const { damping } = buggy.joints[vehicle.wheels[0].springJoint];
  expect(knobsOf(tuned, vehicle).find(({ name }) => name === 'front rebound').value).toBe(damping);
  expect(tuned.joints[vehicle.wheels[0].springJoint].damping).toBe((5000 + damping) / 2);
});

it('takes of a kept tuning only what suits the car', () => {
  const kept = { 'front springs': 30, 'rear springs': 70_000, 'no such knob': 1, 'front bar': 0 };
  const taken = fittingTuning(buggy, describeVehicle(buggy), kept);
  expect(taken).toEqual({ 'rear springs': 70_000, 'front bar': 0 });
});

it('keeps the ride height under stiffer springs, and the car on its way', async () => {
  const session = new Session(await createSimulation(buggy, { engine: 'exact' }));
  session.place({ speed: 2 });
  session.step(1200);
  const before = session.snapshot();
  const stiffer = { 'front springs': 70_000, 'rear springs': 100_000 };
  await session.tune(parametersOf(buggy, describeVehicle(buggy), stiffer));
  expect(session.simulation.model.joints.map(({ stiffness }) => stiffness)).toContain(70_000);
  expect(session.snapshot().placements).toBe(before.placements);
  expect(session.snapshot().telemetry.time).toBeCloseTo(1.2, 9);
  session.step(300);
  const heightOf = ({ telemetry }) => telemetry.pose.position[2];
  expect(heightOf(session.snapshot())).toBeCloseTo(heightOf(before), 2);

  const { model, file } = session.save();
  const copy = await createSimulation(model, { engine: 'exact' });
  copy.replay(file(null)).advance(300);
  expect(copy.stateHash()).toBe(session.stateHash());
  await session.tune([]);
  expect(session.simulation.model).toBe(buggy);
});

it('tunes on top of the parameters that a recording has brought', async () => {
  const garage = new Garage();
  const source = { file: 'a.urdf', urdfText: writeUrdf(buggy), files: new Map(), inFolder: false };
  let session: Session;
  const tunings = { [buggy.name]: { 'brake torque': 5000 } };
  await garage.load(source, tunings, async (model, changes) => {
    session = new Session(await createTuned(model, changes, { engine: 'exact' }));
  });
  expect(garage.inherit(tuningOf(session.simulation).changes).vehicle.brakes.torque).toBe(5000);
  await garage.tune({ 'brake bias': 0.6 }, (changes) => session.tune(changes));
  const brakes = { torque: 5000, frontShare: 0.6 };
  expect(session.simulation.vehicle.brakes).toMatchObject(brakes);
  expect(parseUrdf(await garage.urdfText({}), 'a.urdf').settings.brakes).toMatchObject(brakes);
  session.step(20);
  expect(garage.notes(session.save().model)).toMatchObject({ freeBase: false });
});
