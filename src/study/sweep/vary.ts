// A car with the values of one case of a study.

import { completeTable } from '../../design/complete.ts';
import { isWholeCar, resolveName, valueOf, withValue, type Design } from '../../design/design.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { InputError, type Source } from '../../model/errors.ts';
import { reachFault } from '../../sheets/points.ts';
import { EditedFile, parsePath } from '../../urdf/edit.ts';
import type { XmlElement } from '../../urdf/element.ts';
import { RUN_PREFIX, type Study, type SweptValue } from './study.ts';

/** A sheet's design, or the text of a URDF. */
export type SweptCar = Design | string;

function sourceIn({ file }: Study, name: string): Source {
  return { file, element: `vary.${name}` };
}

/** The sheet's value, or the one that is assumed in its place. */
function ownValue(design: Design, name: string, source: Source): number {
  const { key } = resolveName(design, name);
  const value = valueOf(design, name) ?? (isWholeCar(design) && completeTable(design).assumed[key]);
  if (typeof value === 'number') return value;
  throw new InputError('the design has no number here to add to', source);
}

/** Refuses a hardpoint that `varied` has far from the corner of `own`, as a sheet's would be. */
function checkReach(own: Design, varied: Design, name: string, source: Source): void {
  const { key } = resolveName(own, name);
  const [axle, kind] = key.split('.');
  const wheel = own.values[`${axle}.points.wheelCentre`] as Vec3 | undefined;
  const fault = kind === 'points' && wheel && reachFault(varied.values[key] as Vec3, wheel);
  if (!fault) return;
  const { units } = own.convention;
  const unlike = units === 'm' ? '' : `, not in the sheet's ${units === 'in' ? 'inches' : units}`;
  throw new InputError(`${fault}; a study's lengths are in metres${unlike}`, source);
}

/** Those of the car, and not of the manoeuvre. */
export function changesOf(
  study: Study,
  values: readonly SweptValue[],
): [string, SweptValue, boolean?][] {
  return values.flatMap((value, i): [string, SweptValue, boolean?][] => {
    const { name, offset } = study.parameters[i];
    return name.startsWith(RUN_PREFIX) ? [] : [[name, value, offset]];
  });
}

export function variedDesign(study: Study, own: Design, values: readonly SweptValue[]): Design {
  return changesOf(study, values).reduce((design, [name, value, offset]) => {
    const source = sourceIn(study, name);
    const varied = withValue(
      design,
      name,
      offset ? ownValue(own, name, source) + Number(value) : value,
    );
    checkReach(own, varied, name, source);
    return varied;
  }, own);
}

/** Only the names are checked. The values are checked when the result is read. */
export function variedUrdf(
  study: Study,
  robot: XmlElement,
  values: readonly SweptValue[],
): XmlElement {
  const file = new EditedFile(robot);
  for (const [name, value, offset] of changesOf(study, values)) {
    try {
      file.set(parsePath(name), value, offset);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(error.message, sourceIn(study, name))
        : error;
    }
  }
  return file.robot.copy();
}
