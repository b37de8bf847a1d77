import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { weld } from '../model/weld.ts';
import type { Warnings } from './warnings.ts';

/** The names of onshape-to-robot's loop frames, which are all that marks its loops. */
const ONSHAPE_LOOP_FRAME = /^closing_.+_[12]$/;

/** m or rad by which rounding may put a coordinate off. */
const ROUNDING = 1e-6;

function checkStart({ joints, nominal }: Model, warnings: Warnings): void {
  joints.forEach(({ lower, upper, mimic, source }, index) => {
    const start = nominal.coordinates[index];
    if (typeof start !== 'number') return;
    if (start < lower - ROUNDING || start > upper + ROUNDING) {
      warnings.add(source, 'this joint starts outside its limits');
    }
    if (!mimic) return;
    const followed = mimic.multiplier * Number(nominal.coordinates[mimic.leader]) + mimic.offset;
    if (Math.abs(followed - start) > ROUNDING) {
      const value = Number(followed.toPrecision(6));
      warnings.add(source, `its <mimic> gives ${value}, which overrides the nominal ${start}`);
    }
  });
}

/** Checks of the mechanism as a whole, whichever dialect its parts came from. */
export function checkMechanism(model: Model, warnings: Warnings): void {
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
    if (body.mass === 0 && (index > 0 || model.floating)) {
      warnings.add(body.source, 'this link moves, but neither it nor a link fixed to it has mass');
    }
  });
  checkStart(model, warnings);
  for (const link of model.links) {
    if (ONSHAPE_LOOP_FRAME.test(link.name)) {
      warnings.add(link.source, 'a loop marked only by closing_ frames stays open; add a <pin>');
    }
  }
}
