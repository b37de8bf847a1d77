// A car with the values of one case of a study.

import { completeTable } from '../../design/complete.ts';
import { isWholeCar, resolveName, valueOf, withValue, type Design } from '../../design/design.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { InputError, type Source } from '../../model/errors.ts';
import { reachFault } from '../../sheets/points.ts';
import { RUN_PREFIX, type Study, type Value } from './study.ts';
import { withUrdfValues } from './urdf-values.ts';

/** A sheet's design, or the text of a URDF. */
export type Car = Design | string;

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

export function variedCar(study: Study, car: Car, values: readonly Value[]): Car {
  const changes = values.flatMap((value, i) => {
    const { name, offset } = study.parameters[i];
    const source = sourceIn(study, name);
    return name.startsWith(RUN_PREFIX) ? [] : { path: name, value, offset, source };
  });
  if (typeof car === 'string') return withUrdfValues(car, changes);
  return changes.reduce((design, { path, value, offset, source }) => {
    const whole = offset ? ownValue(car, path, source) + Number(value) : value;
    const varied = withValue(design, path, whole);
    checkReach(car, varied, path, source);
    return varied;
  }, car);
}
