// Every force on a car that its engine does not know about, stage by stage. These functions run once,
// on traced values, and what they record becomes the code of every step.

import { scale } from '../trace/algebra.ts';
import { addRighting } from './assists/righting.ts';
import { aidSteering } from './assists/steering.ts';
import { controlTraction } from './assists/traction.ts';
import { addDriveline, startDriveline } from './driveline/driveline.ts';
import { addBrakes } from './elements/brakes.ts';
import { addAir } from './elements/drag.ts';
import { addHubMotors } from './elements/drive.ts';
import { addFriction } from './elements/friction.ts';
import { addSkidSteering } from './elements/skid-steering.ts';
import { ballTorque, springEffort } from './elements/springs.ts';
import { addSteering } from './elements/steering.ts';
import { stopEffort } from './elements/stop.ts';
import type { CarFigures } from './figures.ts';
import { commandsOf, type Commands } from './input.ts';
import type { Step } from './step.ts';
import { barEffort } from './suspension/anti-roll-bar.ts';
import { damperEffort } from './suspension/damper.ts';
import { progressiveEffort } from './suspension/spring.ts';
import { addTyre } from './tyre/tyre.ts';

export type CarStep = Step<CarFigures>;

function addJointForces(step: CarStep): void {
  const { figures } = step;
  for (const { joint, ...spring } of step.onJoints(figures.springs)) {
    step.addEffort(joint, springEffort(spring, step.joint(joint)));
  }
  for (const { joint, ...spring } of step.onJoints(figures.progressiveSprings)) {
    step.addEffort(joint, progressiveEffort(spring, step.joint(joint).position));
  }
  for (const { joint, ...damper } of step.onJoints(figures.dampers)) {
    step.addEffort(joint, damperEffort(damper, step.joint(joint).rate));
  }
  for (const { joint, partner, ...end } of step.onJoints(figures.bars)) {
    const [own, other] = [joint, partner].map((lanes) => step.joint(lanes).position);
    step.addEffort(joint, barEffort(end, own, other));
  }
  for (const { joint, ...stop } of step.onJoints(figures.stops)) {
    step.addEffort(joint, stopEffort(stop, step.joint(joint)));
  }
  for (const { joint, ...rubbing } of step.onJoints(figures.rubbing)) {
    addFriction(step, joint, rubbing);
  }
  for (const { parent, body, ...spring } of figures.ballSprings.map((each) => step.read(each))) {
    const torque = ballTorque(spring, step.body(parent), step.body(body));
    step.addTorque(body, torque);
    step.addTorque(parent, scale(torque, -1));
  }
}

/** The assists stand between the driver's controls and the car. */
function assist(step: Step, asked: Commands): Commands {
  const figures = step.read(step.figures.assists!);
  addRighting(step, figures, asked);
  const throttle = controlTraction(step, figures, asked);
  return { ...asked, throttle, steer: aidSteering(step, figures, asked) };
}

/** Adds the loads of the next step. Elements with memory advance. */
export function addForces(step: CarStep): void {
  const { wheels, driveline, hubMotors, steering, skid, air } = step.figures;
  addJointForces(step);
  addAir(step, step.read(air));
  if (wheels.length === 0) return;

  const commands = assist(step, commandsOf(step.car.controls));
  const regeneration = addBrakes(step, commands);
  if (driveline) addDriveline(step, driveline, commands, regeneration);
  if (hubMotors) addHubMotors(step, step.read(hubMotors), commands);
  if (steering) addSteering(step, steering, commands);
  if (skid) addSkidSteering(step, step.read(skid), commands);
  for (const corner of step.corners) addTyre(step, corner);
}

/** For a car that has just been put down, and whose elements remember nothing. */
export function startForces(step: CarStep): void {
  const { driveline, steering } = step.figures;
  if (driveline) startDriveline(step, driveline);
  if (steering) step.car.steerTarget = step.joint([steering.joint]).position;
}
