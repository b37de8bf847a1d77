import type { LengthUnit } from '../../design/design.ts';
import { InputError } from '../../model/errors.ts';
import { asLengthUnit, METRES } from '../../sheets/units.ts';

const LENGTH = /^([-+]?) ?((?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?) ?([\p{L}"]*)$/iu;
/** Such as 1,234: a thousand and more, or little over one. */
const EITHER_WAY = /^[1-9]\d{0,2},\d{3}$/;
/** m from the origin, beyond which no car has a point. */
const FURTHEST = 1000;

/** A coordinate as it is typed, in `units`: with a decimal point or comma, and perhaps a unit. */
export function readTyped(typed: string, units: LengthUnit): number {
  const text = typed.normalize('NFKC').trim();
  const plain = text.replace(/[−–]/, '-').replace(/(?<=\d)[ '’](?=\d{3})/g, '');
  const [, sign, digits, unit] = LENGTH.exec(plain) ?? [];
  const given = unit === '' ? units : asLengthUnit(unit === '"' ? 'in' : (unit ?? ''));
  if (!given) throw new InputError(text ? `“${text}” is not a length.` : 'It is empty.');
  if (EITHER_WAY.test(digits)) {
    const [decimals, thousands] = ['.', ''].map((mark) => sign + digits.replace(',', mark));
    throw new InputError(`“${text}” can be read in two ways: type ${decimals} or ${thousands}.`);
  }
  const value = Number(sign + digits.replace(',', '.'));
  if (Math.abs(value) * METRES[given] > FURTHEST) throw new InputError(`“${text}” is too large.`);
  return value * (METRES[given] / METRES[units]);
}
