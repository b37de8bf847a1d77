// Dust, tyre marks and the shade under the car, from the wheels' telemetry and simulated time alone.

import { Group } from 'three';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { World } from '../../world/world.ts';
import type { Frame } from '../frame.ts';
import { disposeMesh } from '../land/dispose.ts';
import { createNoiseTexture } from '../land/noise.ts';
import { readContact } from './contact.ts';
import { createDust } from './dust.ts';
import { createGroundShade } from './ground-shade.ts';
import { createMarks } from './marks.ts';

/** s. A longer gap between frames raises no more dust than this would. */
const LONGEST_FRAME = 0.25;

export interface Effects {
  /** Its shaders work in the world frame: add it to the scene, and do not move it. */
  readonly object: Group;
  /** A frame that is earlier than the last one clears everything. */
  update(frame: Frame): void;
  clear(): void;
  dispose(): void;
}

export function createEffects(vehicle: Vehicle, world: World): Effects {
  const tyres = vehicle.wheels.map((wheel) => wheel.tyre);
  const noise = createNoiseTexture();
  const dust = createDust(tyres.length, noise);
  const marks = createMarks(
    tyres.map((tyre) => tyre.width),
    world.ground,
  );
  const shade = createGroundShade(vehicle, world.ground);
  let lastTime: number | undefined;

  function clear(): void {
    dust.clear();
    marks.clear();
    lastTime = undefined;
  }

  function update({ telemetry }: Frame): void {
    const { time, velocity, wheels } = telemetry;
    shade.update(telemetry.pose);
    if (lastTime !== undefined && time < lastTime) clear();
    if (time === lastTime) return;
    const seconds = Math.min(time - (lastTime ?? time), LONGEST_FRAME);
    lastTime = time;
    dust.setTime(time);
    const speed = Math.hypot(velocity[0], velocity[1]);
    for (const [i, wheel] of wheels.entries()) {
      const contact = readContact(wheel, speed, tyres[i].radius);
      marks.extend(i, contact);
      if (contact) dust.raise(contact, velocity, time, seconds);
    }
  }

  return {
    object: new Group().add(marks.mesh, shade.mesh, dust.mesh),
    update,
    clear,
    dispose() {
      disposeMesh(dust.mesh);
      disposeMesh(marks.mesh);
      disposeMesh(shade.mesh);
      noise.dispose();
    },
  };
}
