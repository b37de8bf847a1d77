// Plain names for modes: a car's by the states that take part in them, and a mechanism's by the body
// that has most of their kinetic energy.

import { jointsAbove } from '../../kinematics/topology.ts';
import type { StateVariable } from '../../linear/variable.ts';
import { sum } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import type { Description } from '../../vehicle/description.ts';
import type { Eigenpair } from './eigen.ts';
import type { Energies, ModeShape } from './shapes.ts';

export interface Named {
  readonly name: string;
  /** Where it is, or what else moves in it. It may be empty. */
  readonly detail: string;
}

export type Shaped = Eigenpair & { readonly shape: ModeShape };

/** The body's motions, each with the one that it is coupled to. The slower of their modes has its name. */
const BODY_MODES: Readonly<Record<string, string>> = {
  heave: 'heave',
  pitch: 'surge',
  roll: 'sideslip',
  yaw: 'sideslip',
};

/** The share of a mode that is worth a mention, and the share that can give it its name. */
const SOME = 0.15;
const ENOUGH = 0.3;

/** Wheels hop at frequencies that are within this factor of each other. */
const HOP_RANGE = 3;

/** A mode that is being named. */
class Candidate {
  name: string;
  isSettled = false;
  readonly swings: boolean;
  /** rad/s */
  readonly rate: number;
  /** The part that the tyres' deflections take in it. */
  readonly strain: number;
  /** The share of each motion, the largest first. */
  readonly motions: ReadonlyMap<string, number>;

  /**
   * Masses count before what springs them. A suspension, or a tyre's slide, also works when only the
   * body moves, so it counts by its entry in `weights`, from 0 to 1.
   */
  constructor(
    states: readonly StateVariable[],
    { shares, value }: Eigenpair,
    weights: ReadonlyMap<string, number>,
  ) {
    const isMass = states.map(({ kind, motion }) => kind !== 'force' || motion === 'engine speed');
    const isOfMasses = sum(shares.filter((_, i) => isMass[i])) > ENOUGH;
    const motions = new Map<string, number>();
    states.forEach(({ motion }, i) => {
      const weight = isMass[i] ? (weights.get(motion) ?? 1) : Number(!isOfMasses);
      motions.set(motion, (motions.get(motion) ?? 0) + weight * shares[i]);
    });
    const total = sum([...motions.values()]);
    const sorted = [...motions].toSorted((a, b) => b[1] - a[1]);
    this.motions = new Map(sorted.map(([motion, share]) => [motion, share / total]));
    this.name = sorted[0][0];
    this.swings = value[1] > 0;
    this.rate = Math.hypot(...value);
    this.strain = sum(shares.filter((_, i) => !isMass[i] && states[i].motion === 'tyre'));
  }

  share(motion: string): number {
    return this.motions.get(motion) ?? 0;
  }
}

/** Those that have some of a motion and may still be renamed, the one with most of it first. */
function openTo(motion: string, modes: readonly Candidate[]): Candidate[] {
  return modes
    .filter((mode) => !mode.isSettled && mode.share(motion) > SOME)
    .toSorted((a, b) => b.share(motion) - a.share(motion));
}

function nameBodyModes(modes: readonly Candidate[]): void {
  for (const [name, partner] of Object.entries(BODY_MODES)) {
    const open = openTo(name, modes);
    const fitting = open
      .filter(
        (mode) =>
          mode.name === name ||
          (mode.name === partner && (!mode.swings || mode.share(name) > ENOUGH)),
      )
      .toSorted((a, b) => a.rate - b.rate);
    // Yaw need not swing, and then the slower root is the one that can turn unstable.
    const chosen = fitting.find(({ swings }) => swings || name === 'yaw') ?? fitting[0] ?? open[0];
    if (chosen) Object.assign(chosen, { name, isSettled: true });
  }
  for (const mode of modes.filter(
    ({ name, isSettled }) => Object.hasOwn(BODY_MODES, name) && !isSettled,
  )) {
    const partner = BODY_MODES[mode.name];
    const isSecondRoot = !modes.some(
      ({ name, isSettled, swings }) => name === mode.name && isSettled && swings,
    );
    if (mode.swings ? partner === 'sideslip' || mode.share(partner) > SOME : mode.name === 'yaw')
      mode.name = partner;
    else if (!mode.swings && !isSecondRoot) mode.name = mode.strain > SOME ? 'tyre' : 'damper';
  }
}

/** There is one for each wheel. */
function nameHops(modes: readonly Candidate[], wheels: number): void {
  const open = openTo('wheel hop', modes).filter(
    ({ swings, name }) => swings || name === 'wheel hop',
  );
  const slowest = Math.min(
    ...open.filter(({ swings, name }) => swings && name === 'wheel hop').map(({ rate }) => rate),
  );
  const hops = open
    .filter(({ rate, swings }) => !swings || rate < HOP_RANGE * slowest)
    .slice(0, wheels);
  for (const mode of open) {
    if (hops.includes(mode)) mode.name = 'wheel hop';
    else if (mode.name === 'wheel hop' && mode.swings) {
      const isOther = (motion: string): boolean =>
        motion !== 'wheel hop' && !Object.hasOwn(BODY_MODES, motion) && mode.share(motion) > SOME;
      mode.name = [...mode.motions.keys()].find(isOther) ?? 'tyre';
    }
  }
}

/** Which wheels take part in a motion, and for one that moves them, whether left and right agree. */
function wheelsIn(
  { vehicle: { wheels }, mechanism }: Description,
  states: readonly StateVariable[],
  mode: Shaped,
  motion: string,
): string {
  const shares = wheels.map((_, wheel) =>
    sum(mode.shares.filter((__, i) => states[i].motion === motion && states[i].wheel === wheel)),
  );
  const active = wheels.filter((_, i) => shares[i] > 0.25 * Math.max(...shares));
  if (active.length < 2) return active[0]?.label ?? '';
  const axles = [...new Set(active.map(({ axle }) => axle))];
  const last = wheels.at(-1)!.axle;
  const names = axles.map((axle) =>
    axle === 0 ? 'front' : axle === last ? 'rear' : `axle ${axle + 1}`,
  );
  const pair = active.filter(({ axle }) => axle === axles[0]);
  if (motion === 'tyre' || pair.length !== 2) return names.join(' and ');
  const [left, right] = pair.map(({ link }) =>
    mode.shape[mechanism.bodyOfLink[link]].map(([linear, angular]) =>
      motion === 'wheel spin' ? angular[1] : linear[2],
    ),
  );
  const agree = left[0] * right[0] + left[1] * right[1] > 0;
  return `${names.join(' and ')}, left ${agree ? 'with' : 'against'} right`;
}

export function nameCarModes(
  description: Description,
  states: readonly StateVariable[],
  modes: readonly Shaped[],
  energies: readonly Energies[],
  speed: number,
): Named[] {
  const { vehicle, mechanism } = description;
  const candidates = modes.map((mode, i) => {
    const [sideways, upwards] = [1, 2].map((axis) => {
      const own = sum(
        vehicle.wheels.map(({ link }) => energies[i][mechanism.bodyOfLink[link]][axis]),
      );
      return own / (own + sum(energies[i][0])) || 0;
    });
    return new Candidate(
      states,
      mode,
      new Map([
        ['tyre', sideways],
        ['wheel hop', upwards],
      ]),
    );
  });
  nameBodyModes(candidates);
  nameHops(candidates, vehicle.wheels.length);
  return candidates.map(({ name, motions, swings }, i) => {
    const spoken = (motion: string): string => {
      if (motion === 'sideslip' && speed === 0) return 'sway';
      return motion === 'surge' && !swings ? 'speed' : motion;
    };
    const others = [...motions].filter(([own, share]) => own !== name && share > SOME);
    const company = others.map(([own]) => spoken(own)).join(' and ');
    const where = wheelsIn(description, states, modes[i], name);
    const detail = [where, company && `with ${company}`].filter(Boolean).join('; ');
    return { name: spoken(name), detail };
  });
}

export function nameMechanismMode(model: Model, energies: Energies): Named {
  const { links } = model;
  const totals = energies.map(sum);
  // Of bodies that are alike, the first.
  const body = totals.findIndex((total) => total >= 0.999 * Math.max(...totals));
  const shares = energies[body].map((energy) => energy / totals[body]);
  const isLight = links.some(({ mass }, i) => totals[i] > 0 && mass > 2 * links[body].mass);
  // A body that slides on nothing can only go round its hinges.
  const slides = jointsAbove(model, body).some((joint) => model.joints[joint].type === 'prismatic');
  const names = ['slide', 'slide', isLight ? 'wheel hop' : 'heave', 'roll', 'pitch', 'yaw'];
  const name = slides || model.floating ? names[shares.indexOf(Math.max(...shares))] : 'swing';
  return { name, detail: links[body].name };
}
