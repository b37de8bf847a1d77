// The generated code of a car's forces, for one set of parameters. Each module is made when it is
// first needed, and is shared by all the model's cars.

import type { Layout } from '../trace/layout.ts';
import type { Parameters } from '../trace/parameters.ts';
import type { Constants } from '../trace/wasm/commons.ts';
import { emit, type Routine } from '../trace/wasm/emit.ts';
import type { Model } from '../model/model.ts';
import { addHold } from './elements/holds.ts';
import type { CarFigures } from './figures.ts';
import { addForces, startForces, type CarStep } from './forces.ts';
import { QUERY } from './state.ts';
import { Step } from './step.ts';
import { tally } from './tally.ts';
import { contactRoutines, SEARCHES, storePatch } from './tyre/contact.ts';
import { discOf, patchOnPlane } from './tyre/patch.ts';
import { radialForce } from './tyre/radial.ts';

function routine(name: string, step: CarStep, stage: (step: CarStep) => void): Routine {
  stage(step);
  return { name, stores: step.takeStores() };
}

function hold(step: CarStep): void {
  for (const each of step.onJoints(step.figures.holds)) addHold(step, each);
}

/** For a plane that is not firm. */
function meetPlane(step: CarStep): void {
  const { normal } = step.read(step.figures.plane!);
  for (const corner of step.corners) {
    storePatch(step, corner, patchOnPlane(corner.tyre, discOf(corner.tyre, corner.motion), normal));
  }
}

/** Answers the soil, which seeks the deflection at which it and a tyre agree. */
function tryRadial(step: CarStep): void {
  for (const { tyre, lanes } of step.corners) {
    const query = step.at(QUERY, lanes);
    const [depth, rate] = query.radialTrial;
    query.radialTrial = [depth, rate, radialForce(tyre.radial, depth, rate)];
  }
}

function stepRoutines(step: CarStep, model: Model): Routine[] {
  return [
    routine('forces', step, addForces),
    routine('tally', step, () => tally(step, model)),
    routine('start', step, startForces),
  ];
}

const MODULES = {
  assisted: stepRoutines,
  unassisted: (step: CarStep, model: Model) =>
    stepRoutines(Object.assign(step, { isAssisted: false }), model),
  hold: (step: CarStep) => [routine('hold', step, hold)],
  plane: (step: CarStep) => [routine('plane', step, meetPlane)],
  radial: (step: CarStep) => [routine('radial', step, tryRadial)],
  near: (step: CarStep) => contactRoutines(step, SEARCHES.near),
  wide: (step: CarStep) => contactRoutines(step, SEARCHES.wide),
  nearOnTerrain: (step: Step) => contactRoutines(step, SEARCHES.nearOnTerrain),
  wideOnTerrain: (step: Step) => contactRoutines(step, SEARCHES.wideOnTerrain),
  tilted: (step: CarStep) => contactRoutines(step, SEARCHES.tilted),
};

type ModuleName = keyof typeof MODULES;
export type ForceProgram = (name: ModuleName) => WebAssembly.Module;

/** `model` is the welded mechanism, of which only the structure counts. */
export function forceProgram(
  model: Model,
  { layout, constants }: { layout: Layout; constants: Constants },
  parameters: Parameters<CarFigures>,
  timeStep: number,
): ForceProgram {
  const modules = new Map<ModuleName, WebAssembly.Module>();
  return (name) => {
    if (!modules.has(name)) {
      const step = new Step(layout, parameters, timeStep);
      const routines = MODULES[name](step, model);
      modules.set(name, emit(step.trace, routines, constants, layout.roomOf('contactKept')));
    }
    return modules.get(name)!;
  };
}
