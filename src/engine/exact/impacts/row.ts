/** A prop's velocity and angular velocity, and how an impulse row moves with and changes them. */
export interface PropSide {
  readonly speeds: Float64Array;
  readonly jacobian: readonly number[];
  readonly response: readonly number[];
}

/** One direction in which an impulse may act: along a joint, or at a contact. */
export class ImpulseRow {
  /** Its velocity for a unit of each free speed, and what a unit impulse adds to each. */
  readonly jacobian: Float64Array;
  readonly response: Float64Array;
  prop: PropSide | undefined = undefined;
  /** The least velocity allowed. */
  target = 0.5;
  /** The velocity that a unit impulse adds. */
  compliance = 0.5;
  impulse = 0.5;
  /** As of the last `measure`. */
  velocity = 0.5;
  /** The impulse that `apply` makes the total up to. */
  wanted = 0.5;

  constructor(capacity: number) {
    this.jacobian = new Float64Array(capacity);
    this.response = new Float64Array(capacity);
  }

  /** Once `jacobian`, `response` and `prop` are set. */
  prepare(size: number): void {
    const { jacobian, response, prop } = this;
    let compliance = 0;
    for (let i = 0; i < size; i++) compliance += jacobian[i] * response[i];
    if (prop) for (let i = 0; i < 6; i++) compliance += prop.jacobian[i] * prop.response[i];
    this.compliance = compliance;
    this.impulse = 0;
  }

  measure(speeds: Float64Array, size: number): void {
    const { jacobian, prop } = this;
    let velocity = 0;
    for (let i = 0; i < size; i++) velocity += jacobian[i] * speeds[i];
    if (prop) for (let i = 0; i < 6; i++) velocity += prop.jacobian[i] * prop.speeds[i];
    this.velocity = velocity;
  }

  /** Returns whether that changed the row's velocity enough to go on iterating. */
  apply(speeds: Float64Array, size: number): boolean {
    const { response, prop } = this;
    const extra = this.wanted - this.impulse;
    if (extra === 0) return false;
    this.impulse = this.wanted;
    for (let i = 0; i < size; i++) speeds[i] += response[i] * extra;
    if (prop) for (let i = 0; i < 6; i++) prop.speeds[i] += prop.response[i] * extra;
    return Math.abs(extra * this.compliance) > SETTLED;
  }
}

/** m/s or rad/s */
const SETTLED = 1e-9;
