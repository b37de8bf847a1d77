import { lerp, sub } from '../../math/vec3.ts';
import { IDENTITY } from '../../math/pose.ts';
import {
  CHASSIS,
  paintedVisuals,
  type DesignPart,
  type PartSolid,
  type Visual,
} from '../assembly.ts';
import { baja } from '../body/baja.ts';
import { formula } from '../body/formula.ts';
import { cockpit } from '../body/cockpit.ts';
import { frame } from '../body/frame.ts';
import { lights } from '../body/lights.ts';
import { panels } from '../body/panels.ts';
import { planBody } from '../body/plan.ts';
import { powertrain } from '../body/powertrain.ts';
import { frameAt } from '../frames.ts';
import { bodyMass } from '../inertia.ts';
import { gather } from '../materials.ts';
import type { Box, DesignTable } from '../table.ts';

const STYLES = {
  buggy: [frame, panels, lights, cockpit, powertrain],
  baja: [baja],
  formula: [formula],
};

function box({ min, max }: Box): PartSolid {
  return { pose: frameAt(lerp(min, max, 0.5)), geometry: { type: 'box', size: sub(max, min) } };
}

/** Everything that is drawn on the chassis, with one mesh for each material. */
export function bodyVisuals(design: DesignTable): Visual[] {
  const plan = planBody(design);
  const pieces = STYLES[design.body.style].map((build) => build(plan));
  return paintedVisuals(CHASSIS, IDENTITY, gather(pieces));
}

export function chassis(design: DesignTable): DesignPart {
  const { origin, mass, centreOfMass, inertia, colliders } = design.chassis;
  return {
    name: CHASSIS,
    frame: frameAt(origin),
    mass: bodyMass(mass, frameAt(centreOfMass), inertia),
    draw: () => [],
    collisions: colliders.map(box),
  };
}
