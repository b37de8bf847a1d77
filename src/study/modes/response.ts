// Frequency responses of a linear model: y = (c·(jω − a)⁻¹·b + d)·u.

import { LuDecomposition, Matrix } from 'ml-matrix';
import type { LinearModel } from '../../linear/model.ts';
import type { Wheel } from '../../vehicle/vehicle.ts';
import { product, type Complex } from './eigen.ts';

/** The amplitude and phase of some inputs, by name, at a frequency in rad/s. */
export type Excitation = (omega: number) => Readonly<Record<string, Complex>>;

/** For each excitation, the amplitude and phase of each output, at a frequency in Hz. */
export function respond(
  { inputs, a, b, c, d }: LinearModel,
  frequency: number,
  excitations: readonly Excitation[],
): Complex[][] {
  const [omega, count] = [2 * Math.PI * frequency, a.length];
  // The real parts of the states, and then the imaginary ones.
  const system = new Matrix(2 * count, 2 * count).setSubMatrix(a, 0, 0);
  system.setSubMatrix(a, count, count).neg();
  for (let i = 0; i < count; i++) system.set(i, count + i, -omega).set(count + i, i, omega);
  const factors = new LuDecomposition(system);
  const times = (rows: readonly number[][], vector: readonly number[]): number[] =>
    rows.map((row) => row.reduce((all, entry, i) => all + entry * vector[i], 0));
  return excitations.map((excitation) => {
    const given = excitation(omega);
    const u = [0, 1].map((part) => inputs.map((name) => given[name]?.[part] ?? 0));
    const x = factors.solve(Matrix.columnVector(u.flatMap((part) => times(b, part)))).to1DArray();
    const [real, imaginary] = u.map((part, i) => {
      const direct = times(d, part);
      return times(c, x.slice(i * count)).map((value, row) => value + direct[row]);
    });
    return real.map((value, row): Complex => [value, imaginary[row]]);
  });
}

/**
 * A road that rises by `left` and `right` m on the two sides. At speed it is a wave that lies still,
 * and that each wheel meets later by its distance behind the first. At rest it is a rig's posts.
 */
export function roadWave(
  wheels: readonly Wheel[],
  speed: number,
  left: number,
  right: number,
): Excitation {
  return (omega) =>
    Object.fromEntries(
      wheels.flatMap(({ label, side, position }) => {
        const lag = speed > 0 ? (omega * (wheels[0].position[0] - position[0])) / speed : 0;
        const size = side === 'left' ? left : right;
        const height: Complex = [size * Math.cos(lag), -size * Math.sin(lag)];
        return [
          [`road height ${label}`, height],
          [
            `road ${speed > 0 ? 'slope' : 'rate'} ${label}`,
            product(height, [0, omega / (speed || 1)]),
          ],
        ];
      }),
    );
}
