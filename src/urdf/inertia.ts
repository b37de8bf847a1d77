import { principalAxes, rotateTensor, type Mat3 } from '../math/mat3.ts';
import type { XmlElement } from './element.ts';
import type { Warnings } from './warnings.ts';

/** The fraction by which rounding may take a thin rod or plate past what is physically possible. */
const TOLERANCE = 0.01;

/** A tensor that can be simulated. One that no body can have is named, with what was done. */
export function possibleInertia(
  [xx, yy, zz]: readonly number[],
  [xy, xz, yz]: readonly number[],
  { source }: XmlElement,
  warnings: Warnings,
): Mat3 {
  const tensor: Mat3 = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ];
  const { values, frame } = principalAxes(tensor);
  const [least, middle, most] = values;
  const list = values.map((value) => Number(value.toPrecision(3))).join(', ');
  const impossible = `no real body has this inertia: of its principal moments (${list} kg·m²)`;
  if (least < -1e-9 * Math.abs(most)) {
    warnings.addAlone(source, `${impossible} one is negative; the minus sign is dropped`);
    return rotateTensor(frame, [
      [Math.abs(least), 0, 0],
      [0, Math.abs(middle), 0],
      [0, 0, Math.abs(most)],
    ]);
  }
  if (least + middle < most * (1 - TOLERANCE)) {
    warnings.addAlone(source, `${impossible} one is above the sum of the others; used as written`);
  }
  return tensor;
}
