// The shear that points of the rim have built up since they met the soil. With s a point's slide, the
// share m of the strength that is in use follows dm = (−ds − m·|ds|) / K. For a slide in one direction
// that is Janosi and Hanamoto's 1 − exp(−s / K); when the slide turns back, the soil does not return
// the work.

/** They turn with the wheel, and span one radian each way from its lowest point. */
const POINTS = 64;
const PITCH = 2 / POINTS;
/** The place in the state of the rad turned since the points last moved up one. */
const PHASE = 2 * POINTS;
export const RIM_STATE_SIZE = PHASE + 1;

/** A speed that varies round the rim as fixed + byCosine·cos θ + bySine·sin θ, in m/s. */
class RimSpeed {
  fixed = 0;
  byCosine = 0;
  bySine = 0;
}

/** Angles are in rad from the wheel's lowest point, positive ahead. Set the inputs, and `advance`. */
export class RimShear {
  /** Inputs: the arc that touches, the wheel's rad/s, and K in m. */
  from = 0;
  to = 0;
  spin = 0;
  modulus = 1;
  /** Inputs: the tread's speed over the ground, forward along the rim and to the left. */
  readonly slipAlong = new RimSpeed();
  readonly slipAcross = new RimSpeed();
  /** Set `angle` and `look`, for the shares that push the rim forward and to the left there. */
  angle = 0;
  along = 0;
  across = 0;
  /** The two shares at each point in turn, and then the phase. */
  private readonly state: Float64Array;

  private readonly timeStep: number;

  constructor(state: Float64Array, timeStep: number) {
    this.timeStep = timeStep;
    this.state = state;
  }

  advance(): void {
    const { state, slipAlong, slipAcross } = this;
    this.turn();
    for (let point = 0; point < POINTS; point++) {
      const angle = (point + 1) * PITCH - 1 - state[PHASE];
      const at = 2 * point;
      // The point behind the arc is kept too, since `look` reads between points.
      const margin = (this.spin > 0 ? angle < this.from : angle > this.to) ? PITCH : 0;
      if (angle < this.from - margin || angle > this.to + margin) {
        state[at] = state[at + 1] = 0;
        continue;
      }
      const square = angle * angle;
      const cosine = 1 - square * (1 / 2 - square * (1 / 24 - square / 720));
      const sine = angle * (1 - square * (1 / 6 - square / 120));
      const along = slipAlong.fixed + slipAlong.byCosine * cosine + slipAlong.bySine * sine;
      const across = slipAcross.fixed + slipAcross.byCosine * cosine + slipAcross.bySine * sine;
      const speed = Math.sqrt(along * along + across * across);
      if (speed === 0) continue;
      // A point that has just arrived did so, on average, half way through the step.
      const isNew = state[at] === 0 && state[at + 1] === 0;
      const slide = ((isNew ? 0.5 : 1) * speed * this.timeStep) / this.modulus;
      // 1 − exp(−slide), from the series of exp(slide).
      const share = 1 - 1 / (1 + slide * (1 + slide * (1 / 2 + slide / 6)));
      state[at] -= share * (along / speed + state[at]);
      state[at + 1] -= share * (across / speed + state[at + 1]);
    }
  }

  look(): void {
    const { state } = this;
    const free = (this.angle + 1 + state[PHASE]) / PITCH - 1;
    const place = Math.min(Math.max(free, 0), POINTS - 1);
    const point = Math.min(place | 0, POINTS - 2);
    const at = 2 * point;
    this.along = state[at] + (place - point) * (state[at + 2] - state[at]);
    this.across = state[at + 1] + (place - point) * (state[at + 3] - state[at + 1]);
  }

  /** Drops the points that have turned out of the span, and starts those that have turned into it. */
  private turn(): void {
    const { state } = this;
    state[PHASE] += this.spin * this.timeStep;
    const passed = Math.floor(state[PHASE] / PITCH);
    if (passed === 0) return;
    state[PHASE] -= passed * PITCH;
    const fresh = 2 * Math.min(Math.abs(passed), POINTS);
    if (passed > 0) state.copyWithin(0, fresh, PHASE).fill(0, PHASE - fresh, PHASE);
    else state.copyWithin(fresh, 0, PHASE - fresh).fill(0, 0, fresh);
  }
}
