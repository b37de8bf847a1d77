import { Matrix, solve } from 'ml-matrix';
import type { LinearModel } from '../model.ts';

/** Steps a linear model from rest by the trapezium rule. Each call gives the outputs after `seconds` more. */
export function follower(linear: LinearModel, seconds: number) {
  const [a, b, c, d] = [linear.a, linear.b, linear.c, linear.d].map((rows) => new Matrix(rows));
  const back = Matrix.eye(a.rows).sub(Matrix.mul(a, seconds / 2));
  const ahead = solve(back, Matrix.eye(a.rows).add(Matrix.mul(a, seconds / 2)));
  const driven = solve(back, Matrix.mul(b, seconds));
  let x = Matrix.zeros(a.rows, 1);
  return (inputs: Record<string, number>): Record<string, number> => {
    const u = Matrix.columnVector(linear.inputs.map((name) => inputs[name] ?? 0));
    x = ahead.mmul(x).add(driven.mmul(u));
    const y = c.mmul(x).add(d.mmul(u));
    return Object.fromEntries(linear.outputs.map((name, i) => [name, y.get(i, 0)]));
  };
}
