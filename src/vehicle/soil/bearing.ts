// How the columns of soil share a wheel's load. The tread is a rigid ring, which the tyre's radial
// spring holds `deflection` above its unloaded place. A column bears Bekker's pressure for the ring's
// depth in it, but only once the ring has reached the floor that earlier wheels left.

import { TABLE_STEPS, type SoilLaw } from './law.ts';
import { COLUMNS } from './strip.ts';

/** The search for the deflection ends within this share of the load, or after so many tries. */
const TOLERANCE = 1e-5;
const MOST_TRIES = 40;

/** The tyre's radial spring. */
export interface RadialTrial {
  /** m and m/s, and then the N that `evaluate` finds for them. */
  readonly trial: Float64Array;
  evaluate(): void;
  /** N/m: its resistance, short of the rim, to a squeeze made within one step of `timeStep` seconds. */
  readonly impedance: number;
  readonly timeStep: number;
}

/** A column that the ring can reach in this step. */
export class Column {
  /** Its place in the strip. */
  index = 0;
  /** Absent on firm ground, which bears any load. */
  law: SoilLaw | undefined = undefined;
  /** N for each mⁿ of depth. */
  modulus = 0;
  /** m from the ring's centre to its rim here: forward, and down in its own plane. */
  ahead = 0;
  below = 0;
  /** rad round the rim from its lowest point, positive ahead. */
  angle = 0;
  /** m that the unloaded ring would lie below the column's top, and below its floor. */
  depth = 0;
  overlap = 0;
  /** The rim's slope: m of depth for each m forward. */
  steepness = 0;
  /** The column's whole upward push for each N of `force`, with the shear's part. */
  lift = 1;
  /** Shear strength over `force`, and the shares of it in use, forward and to the left. */
  strength = 0;
  along = 0;
  across = 0;
  /** m that the tread slides on it in this step. */
  sliding = 0;
  /** N upwards, from pressure alone; and the most that it can bear at that depth. */
  force = 0;
  capacity = 0;
}

export class Bearing {
  /** The first `count` are in use. */
  readonly columns = Array.from({ length: COLUMNS }, () => new Column());
  count = 0;
  /** N/m of each column, until it yields. */
  stiffness = 0;
  /** m: the last step's before `settle`, and this one's after it. */
  deflection = 0;
  /** Results of `press`: N upwards, and the N/m by which that falls as the deflection grows. */
  private total = 0;
  private slope = 0;

  /** Finds the deflection at which spring and soil agree: Newton's method, kept within a bracket. */
  settle(spring: RadialTrial): void {
    const last = this.deflection;
    let low = 0;
    let high = 0;
    for (let i = 0; i < this.count; i++) high = Math.max(high, this.columns[i].overlap);
    this.deflection = Math.min(last, high);
    for (let tries = 1; ; tries++) {
      this.press();
      spring.trial[0] = this.deflection;
      spring.trial[1] = (this.deflection - last) / spring.timeStep;
      spring.evaluate();
      const excess = this.total - spring.trial[2];
      if (Math.abs(excess) <= TOLERANCE * this.total || tries === MOST_TRIES) return;
      if (excess > 0) low = this.deflection;
      else high = this.deflection;
      const next = this.deflection + excess / (this.slope + spring.impedance);
      this.deflection = next > low && next < high ? next : (low + high) / 2;
    }
  }

  /** Sets each column's force at the present deflection. */
  press(): void {
    const { columns, deflection, stiffness } = this;
    let total = 0;
    let slope = 0;
    for (let i = 0; i < this.count; i++) {
      const column = columns[i];
      const { law } = column;
      column.force = 0;
      column.capacity = Infinity;
      if (column.overlap <= deflection) continue;
      let force = stiffness * (column.overlap - deflection);
      let rate = stiffness;
      if (law) {
        const depth = column.depth - deflection;
        const place = Math.sqrt(depth) * TABLE_STEPS;
        const whole = Math.min(place | 0, TABLE_STEPS - 1);
        const lower = law.powers[whole];
        const power = lower + (place - whole) * (law.powers[whole + 1] - lower);
        column.capacity = column.modulus * power;
        if (column.capacity < force) {
          force = column.capacity;
          rate = (law.exponent * force) / depth;
        }
      }
      column.force = force;
      total += column.lift * force;
      slope += column.lift * rate;
    }
    this.total = total;
    this.slope = slope;
  }
}
