// A car's state in the terms of its telemetry. The laws that are traced for the step give the springs'
// forces here too, on plain numbers.

import type { MechanismFields } from '../engine/state.ts';
import { atan, atan2 } from '../math/elementary.ts';
import { multiply, readQuat, rotate, unrotate } from '../math/quat.ts';
import { clamp } from '../math/scalar.ts';
import { readVec3 } from '../math/vec3.ts';
import { ASSIST_NAMES, RPM } from '../model/power-settings.ts';
import { createGroundSample, readMaterial, type Ground } from '../world/ground.ts';
import { STATUSES } from './assists/status.ts';
import type { Description } from './description.ts';
import { stopEffort } from './elements/stop.ts';
import type { CarFigures } from './figures.ts';
import { SINKAGE, STRIP_SIZE } from './soil/strip.ts';
import type { VehicleFields } from './state.ts';
import { barEffort } from './suspension/anti-roll-bar.ts';
import { damperEffort } from './suspension/damper.ts';
import { progressiveEffort } from './suspension/spring.ts';
import type {
  AssistsTelemetry,
  PowerTelemetry,
  SpringTelemetry,
  WheelTelemetry,
} from './telemetry.ts';

export interface ReadableCar {
  readonly description: Description;
  readonly figures: CarFigures;
  readonly fields: MechanismFields & VehicleFields;
}

/** m or rad from where one of the model's joints is relaxed, positive in bump. */
function squeezeOf({ description, fields }: ReadableCar, joint: number): number {
  const { model, mechanism, parts } = description;
  const position = fields.jointPosition[mechanism.jointIndex[joint]];
  return parts.bumpDirections.get(joint)! * (position - Number(model.joints[joint].springRest));
}

/** In the wheel's own terms, however its joint points. */
function readSpring(car: ReadableCar, own: number): SpringTelemetry {
  const { description, figures, fields } = car;
  const { model, mechanism, parts } = description;
  const { stiffness, damping, lower, upper } = model.joints[own];
  const joint = mechanism.jointIndex[own];
  const bump = parts.bumpDirections.get(own)!;
  const nominal = Number(model.nominal.coordinates[own]);
  const [position, rate] = [fields.jointPosition[joint], fields.jointVelocity[joint]];
  const travel = bump * (position - nominal);
  const room = position > nominal ? upper - nominal : nominal - lower;
  const pushOf = <Part extends { joint: number }>(
    all: readonly Part[],
    effort: (part: Part) => unknown,
  ): number => {
    let total = 0;
    for (const part of all) if (part.joint === joint) total += Number(effort(part));
    return 0 - bump * total;
  };
  return {
    travel,
    compression: room > 0 ? clamp(travel / room, -1, 1) : Math.sign(travel),
    springForce:
      stiffness * squeezeOf(car, own) +
      pushOf(figures.progressiveSprings, (spring) => progressiveEffort(spring, position)),
    damperForce:
      bump * damping * rate + pushOf(figures.dampers, (damper) => damperEffort(damper, rate)),
    stopForce: pushOf(figures.stops, (stop) =>
      stop.inward * (position - stop.touch) > 0 ? stopEffort(stop, { position, rate }) : 0,
    ),
    barForce: pushOf(figures.bars, (end) =>
      barEffort(end, position, fields.jointPosition[end.partner]),
    ),
  };
}

const point = new Float64Array(3);
const sample = createGroundSample();

export function readWheel(car: ReadableCar, ground: Ground, i: number): WheelTelemetry {
  const { description, figures, fields } = car;
  const { frame, wheels } = description.vehicle;
  const { side, springJoint, radialSlide } = wheels[i];
  const { body, joint, forward, radius, tyre } = figures.wheels[i];
  const axis = rotate(readQuat(fields.rotation, 4 * body), readVec3(tyre.axis, 0));
  const [x, y, z] = unrotate(multiply(readQuat(fields.rotation, 0), frame.quaternion), axis);
  const [load, lean] = [fields.tyreLoad[i], fields.lean[i]];
  const contactPoint = readVec3(fields.contactPoint, 3 * i);
  point.set(contactPoint);
  point[2] += radius;
  if (load > 0) readMaterial(ground, point, sample);
  return {
    load,
    force: readVec3(fields.tyreForce, 3 * i),
    moment: readVec3(fields.tyreMoment, 3 * i),
    contactPoint,
    deflection:
      fields.deflection[i] + (radialSlide === undefined ? 0 : squeezeOf(car, radialSlide)),
    slipRatio: fields.slipRatio[i],
    slipAngle: atan(fields.slipTangent[i]),
    slip: fields.slip[i],
    inclination: atan2(lean, Math.sqrt(Math.max(1 - lean * lean, 0))),
    longitudinalForce: fields.longitudinalForce[i],
    lateralForce: fields.lateralForce[i],
    aligningMoment: fields.aligningMoment[i],
    sinkage: fields.strips[i * STRIP_SIZE + SINKAGE],
    surface: load > 0 ? sample.surface.name : '',
    spin: forward * fields.jointVelocity[joint],
    camber: atan2(side === 'left' ? -z : z, Math.sqrt(x * x + y * y)),
    steerAngle: atan2(-x, y),
    spring: springJoint === undefined ? undefined : readSpring(car, springJoint),
  };
}

export function readPower({ figures, fields }: ReadableCar): PowerTelemetry {
  const assists = ASSIST_NAMES.map((name, i) => [name, STATUSES[fields.assists[i]]]);
  const driveline = figures.driveline && {
    rpm: fields.crankSpeed[0] / RPM,
    gear: fields.gear[0],
    shifting: fields.sinceShift[0] < figures.driveline.gearbox.shiftTime,
    throttle: fields.crankThrottle[0],
    torque: fields.crankTorque[0],
    clutchTorque: fields.clutchTorque[0],
    clutchSlip: fields.clutchSlip[0],
    clutchHeat: fields.clutchHeat[0],
    differentialHeat: fields.differentialHeat[0],
  };
  return {
    driveTorques: [...fields.driveTorque],
    brakeTorques: [...fields.brakeTorque],
    energySupplied: fields.energySupplied[0],
    ...(driveline && { driveline }),
    drag: fields.drag[0],
    downforce: fields.downforce[0],
    assists: Object.fromEntries(assists) as AssistsTelemetry,
  };
}
