/**
 * A 3-vector that is overwritten in place: the workspace of a step. V8 reads a field faster than an
 * entry of a short typed array. No method takes or returns a number, which V8 might have to box.
 */
export class Triple {
  x = 0;
  y = 0;
  z = 0;

  /** this = array[index], in an array of packed vectors. */
  read(array: ArrayLike<number>, index: number): this {
    this.x = array[3 * index];
    this.y = array[3 * index + 1];
    this.z = array[3 * index + 2];
    return this;
  }

  write(array: Float64Array, index: number): void {
    array[3 * index] = this.x;
    array[3 * index + 1] = this.y;
    array[3 * index + 2] = this.z;
  }

  /** this = v turned by rotations[index], in an array of packed quaternions. */
  rotate(v: Triple, rotations: Float64Array, index: number): void {
    const x = rotations[4 * index];
    const y = rotations[4 * index + 1];
    const z = rotations[4 * index + 2];
    const w = rotations[4 * index + 3];
    const { x: vx, y: vy, z: vz } = v;
    const tx = 2 * (y * vz - z * vy);
    const ty = 2 * (z * vx - x * vz);
    const tz = 2 * (x * vy - y * vx);
    this.x = vx + w * tx + (y * tz - z * ty);
    this.y = vy + w * ty + (z * tx - x * tz);
    this.z = vz + w * tz + (x * ty - y * tx);
  }

  clear(): void {
    this.x = 0;
    this.y = 0;
    this.z = 0;
  }
}
