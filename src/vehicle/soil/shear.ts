// The shear between the rim and each column of soil. Points of the rim keep what they have built up
// since they met the soil. With s a point's slide, the share m of the strength that is in use follows
// dm = (−ds − m·|ds|) / K. For a slide in one direction that is Janosi and Hanamoto's 1 − exp(−s / K);
// when the slide turns back, the soil does not return the work.

import { DUG, RIM, RIM_PHASE, RIM_POINTS } from './strip.ts';
import { columns, ring, type SoilWheel } from './workspace.ts';

/** rad between the points. They turn with the wheel, and span one radian each way from its lowest. */
const PITCH = 2 / RIM_POINTS;
/** m, the K of firm ground beside a soil: the tread's own give. */
const FIRM_MODULUS = 0.005;
/** Over the radius: a column this near the rim keeps its shear, so that a tremor does not wipe it. */
const NEAR = 1 / 1000;
/** m/s of the rim, above which the carcass's damping fades: a rolling contact has its own. */
const STANDING = 0.05;
/** However the shear pulls the rim down, a column still lifts by this share of its pressure. */
const LEAST_LIFT = 0.1;

/** m/s of the tread over the ground, along the rim and to the left: fixed + byCos·cos θ + bySin·sin θ. */
const onward = { fixed: 0, byCos: 0, bySin: 0 };
const leftward = { ...onward };
/** Its rad/s, the arc in rad that touches, K in m, and the share of the strength for each m/s of slip. */
const rim = { rate: 0, from: 0, to: 0, modulus: 1, damping: 0 };

/** A point of the rim lies R·(sin θ·forward − cos θ·up) from the ring's centre. */
function findSlip({ radius, deflection }: SoilWheel): void {
  const { velocity, spin, cos, sin, left, crossSlope, crossCos } = ring;
  // m/s of the wheel's material at the ring's centre.
  const rise = ring.rise + deflection;
  const y = velocity[1] - spin[0] * rise;
  const z = velocity[2] + spin[0] * left;
  rim.rate = spin[1] * cos + spin[2] * sin;
  onward.fixed = -radius * rim.rate;
  onward.byCos = velocity[0] + spin[1] * rise - spin[2] * left;
  onward.bySin = z * cos - y * sin;
  leftward.fixed = crossCos * (y + crossSlope * z);
  leftward.byCos = crossCos * radius * spin[0] * (cos + crossSlope * sin);
  leftward.bySin = crossCos * radius * (spin[2] - crossSlope * spin[1]);
}

/** Finds each column's strength, the arc over those that nearly touch, and the K of the one that bears most. */
function findStrengths(wheel: SoilWheel): void {
  const { radius, width, spacing, spinMass, timeStep } = wheel;
  let most = -1;
  let total = 0;
  rim.from = Infinity;
  rim.to = -Infinity;
  for (let i = 0; i < ring.count; i++) {
    const column = columns[i];
    const { law, steepness, capacity, push } = column;
    // Under less than its full pressure, a column is taken to touch over less than its full area.
    const cohesive =
      law && capacity > 0 ? Math.min((law.cohesion * width * spacing) / capacity, 1) : 0;
    const slant = Math.sqrt(1 + steepness * steepness + ring.crossSlope * ring.crossSlope);
    column.strength = (column.strength + cohesive) * slant;
    total += column.strength * push;
    // The arcsine's series, which is good as far as the rim's points reach.
    const sine = column.ahead / radius;
    const square = sine * sine;
    column.angle = sine * (1 + square * (1 / 6 + square * (3 / 40 + square * (15 / 336))));
    if (column.overlap < wheel.deflection - NEAR * radius) continue;
    rim.from = Math.min(rim.from, column.angle - spacing / (2 * radius));
    rim.to = Math.max(rim.to, column.angle + spacing / (2 * radius));
    if (push > most) rim.modulus = law ? law.shearModulus : FIRM_MODULUS;
    most = Math.max(most, push);
  }
  // An explicit step is stable while k·dt² + 2·c·dt < 4·m, and k is 2·total / K as a slide turns back.
  rim.modulus = Math.max(rim.modulus, (total * timeStep * timeStep) / spinMass);
  const rolling = (radius * rim.rate) / STANDING;
  const damping = Math.min(wheel.damping, (0.5 * spinMass) / timeStep) / (1 + rolling * rolling);
  rim.damping = total > 0 ? damping / total : 0;
}

function advanceRim({ strip, timeStep }: SoilWheel): void {
  // Points that have turned out of the span are dropped, and those that have turned into it start.
  strip[RIM_PHASE] += rim.rate * timeStep;
  const passed = Math.floor(strip[RIM_PHASE] / PITCH);
  strip[RIM_PHASE] -= passed * PITCH;
  const fresh = 2 * Math.min(Math.abs(passed), RIM_POINTS);
  const end = RIM_PHASE - fresh;
  if (passed > 0) strip.copyWithin(RIM, RIM + fresh, RIM_PHASE).fill(0, end, RIM_PHASE);
  if (passed < 0) strip.copyWithin(RIM + fresh, RIM, end).fill(0, RIM, RIM + fresh);

  // The point behind the arc is kept too, since columns read between points.
  const from = rim.from - (rim.rate > 0 ? PITCH : 0);
  const to = rim.to + (rim.rate > 0 ? 0 : PITCH);
  const phase = strip[RIM_PHASE];
  for (let point = 0, at = RIM; point < RIM_POINTS; point++, at += 2) {
    const angle = (point + 1) * PITCH - 1 - phase;
    if (angle < from || angle > to) {
      strip[at] = strip[at + 1] = 0;
      continue;
    }
    const square = angle * angle;
    const cos = 1 - square * (1 / 2 - square * (1 / 24 - square / 720));
    const sin = angle * (1 - square * (1 / 6 - square / 120));
    const along = onward.fixed + onward.byCos * cos + onward.bySin * sin;
    const across = leftward.fixed + leftward.byCos * cos + leftward.bySin * sin;
    const speed = Math.sqrt(along * along + across * across);
    if (speed === 0) continue;
    // A point that has just arrived did so, on average, half way through the step.
    const isNew = strip[at] === 0 && strip[at + 1] === 0;
    const slide = ((isNew ? 0.5 : 1) * speed * timeStep) / rim.modulus;
    // 1 − exp(−slide), from the series of exp(slide).
    const share = 1 - 1 / (1 + slide * (1 + slide * (1 / 2 + slide / 6)));
    strip[at] -= share * (along / speed + strip[at]);
    strip[at + 1] -= share * (across / speed + strip[at + 1]);
  }
}

/** Sets each column's shear for this step. They have been pressed at the last deflection. */
export function shearColumns(wheel: SoilWheel): void {
  const { strip, radius, width, timeStep } = wheel;
  findSlip(wheel);
  findStrengths(wheel);
  advanceRim(wheel);
  for (let i = 0; i < ring.count; i++) {
    const column = columns[i];
    const { place, law, strength } = column;
    const cos = column.below / radius;
    const sin = column.ahead / radius;
    const slipAlong = onward.fixed + onward.byCos * cos + onward.bySin * sin;
    const slipAcross = leftward.fixed + leftward.byCos * cos + leftward.bySin * sin;
    const free = (column.angle + 1 + strip[RIM_PHASE]) / PITCH - 1;
    const point = Math.min(Math.max(free | 0, 0), RIM_POINTS - 2);
    const share = Math.min(Math.max(free - point, 0), 1);
    const at = RIM + 2 * point;
    const along = strip[at] + share * (strip[at + 2] - strip[at]) - rim.damping * slipAlong;
    const across =
      strip[at + 1] + share * (strip[at + 3] - strip[at + 1]) - rim.damping * slipAcross;
    const size = Math.max(Math.sqrt(along * along + across * across), 1);
    // The wheel's side ploughs: it must compact the rut's wall, whose mean pressure is 1 / (n + 1)
    // of the floor's.
    const wall = strip[place] + strip[DUG + place];
    const ploughing = law && strength > 0 ? wall / (width * (law.exponent + 1) * strength) : 0;
    column.along = along / size;
    column.across = (across / size) * (1 + ploughing);
    column.sliding = Math.abs(slipAlong * column.along) * timeStep;
    const rising = column.along * sin * ring.cos + column.across * ring.crossSlope * ring.crossCos;
    column.lift = Math.max(1 + strength * rising, LEAST_LIFT);
  }
}
