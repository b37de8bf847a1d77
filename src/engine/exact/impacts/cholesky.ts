// Solves with a small, dense, positive definite matrix, without allocating. Its factors are Uᵀ·D·U
// with a unit diagonal in U, whose place 1 / D takes.

/** Reads the upper triangle of `matrix`, which has `size` rows of `size`. */
export function factorInto(factors: Float64Array, matrix: Float64Array, size: number): void {
  for (let i = 0; i < size * size; i++) factors[i] = matrix[i];
  for (let k = 0; k < size; k++) {
    const row = k * size;
    const inverse = 1 / factors[row + k];
    factors[row + k] = inverse;
    for (let i = k + 1; i < size; i++) {
      if (factors[row + i] === 0) continue;
      const multiple = factors[row + i] * inverse;
      for (let j = i; j < size; j++) factors[i * size + j] -= multiple * factors[row + j];
      factors[row + i] = multiple;
    }
  }
}

export function solveInPlace(vector: Float64Array, factors: Float64Array, size: number): void {
  for (let k = 0; k < size; k++) {
    const value = vector[k];
    if (value === 0) continue;
    for (let i = k + 1; i < size; i++) vector[i] -= factors[k * size + i] * value;
  }
  for (let k = size - 1; k >= 0; k--) {
    let value = vector[k] * factors[k * size + k];
    for (let i = k + 1; i < size; i++) value -= factors[k * size + i] * vector[i];
    vector[k] = value;
  }
}
