import { loopSides } from '../kinematics/topology.ts';
import { InputError } from '../model/errors.ts';
import type { Configuration, Model } from '../model/model.ts';
import { weld } from '../model/weld.ts';
import { LIMITS } from './limits.ts';
import type { Warnings } from './warnings.ts';

/** m or rad by which rounding may put a coordinate off. */
const ROUNDING = 1e-6;

/** Compares the pose that the file gives with the `assembled` one, in which the mechanism starts. */
export function checkStart(model: Model, assembled: Configuration, warnings: Warnings): void {
  const given = model.nominal.coordinates;
  model.joints.forEach(({ lower, upper, mimic, source }, index) => {
    const start = assembled.coordinates[index];
    if (typeof start !== 'number') return;
    if (!Number.isFinite(start)) throw new InputError('its mimics multiply to infinity', source);
    if (start < lower - ROUNDING || start > upper + ROUNDING) {
      warnings.add(source, 'this joint starts outside its limits');
    }
    if (!mimic) return;
    const followed = mimic.multiplier * Number(given[mimic.leader]) + mimic.offset;
    if (Math.abs(followed - Number(given[index])) > ROUNDING) {
      const value = Number(followed.toPrecision(6));
      const cause = `its <mimic> gives ${value}, which overrides the nominal ${given[index]}`;
      warnings.add(source, cause);
    }
  });
}

function checkLoopSizes(model: Model): void {
  model.closures.forEach((closure, index) => {
    if (index >= LIMITS.closures) {
      throw new InputError(`this is past the limit of ${LIMITS.closures} closures`, closure.source);
    }
    if (loopSides(model, closure).flat().length > LIMITS.loopLength) {
      const cause = `this loop is past the limit of ${LIMITS.loopLength} joints`;
      throw new InputError(cause, closure.source);
    }
  });
}

/** Checks of the mechanism as a whole, whichever dialect its parts came from. */
export function checkMechanism(model: Model, warnings: Warnings): void {
  checkLoopSizes(model);
  const welded = weld(model).model;
  for (const { link1, link2, source } of welded.closures) {
    if (link1 === link2) {
      const body = welded.links[link1].name;
      throw new InputError(
        `this loop cannot close: both ends are on one rigid body, that of link "${body}"`,
        source,
      );
    }
  }
  welded.links.forEach((body, index) => {
    if (body.mass === 0 && !body.implied && (index > 0 || model.floating)) {
      warnings.add(body.source, 'this link moves, but neither it nor a link fixed to it has mass');
    }
  });
}
