// Which joints carry road wheels. Vectors are in the world, at the nominal pose.

import { cos, sin } from '../../math/elementary.ts';
import { jointsAbove, jointsInLoops } from '../../kinematics/topology.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { DEGREE } from '../../math/scalar.ts';
import { addScaled, dot, length, normalize, reject, scale, sub, UNIT_Z } from '../../math/vec3.ts';
import { InputError, located } from '../../model/errors.ts';
import type { Memo } from '../../model/memo.ts';
import type { Joint, Model } from '../../model/model.ts';
import type { TyreSettings } from '../../model/settings.ts';
import { weld, type Mechanism } from '../../model/weld.ts';
import { NotAVehicle } from './not-a-vehicle.ts';
import { drawnOutline, inertialOutline, isLopsided, USUAL_WIDTH } from './outline.ts';
import { findRests } from './rests.ts';
import type { RoadWheel } from './road-wheel.ts';

const MOST_CAMBER = 25 * DEGREE;
/** Wheels roll the same way to within this. */
const MOST_TOE = 50 * DEGREE;
/** A road wheel hangs at most this fraction of its radius above the lowest one. */
const GROUND_CLEARANCE = 0.5;
/** rad. Exporters write a huge range where they mean none. */
const ENDLESS_RANGE = 1000;
/** In radii, from the axis. The rollers of an omni-wheel lie within this. */
const LIMB_REACH = 1.2;
const FEWEST_WHEELS = 3;

export function isEndless(joint: Joint): boolean {
  return joint.type === 'revolute' && joint.upper - joint.lower >= ENDLESS_RANGE;
}

function tyreSettings(
  model: Model,
  bodyOfLink: readonly number[],
  link: number,
): Partial<TyreSettings> {
  const { tyres } = model.settings;
  const general = tyres.filter(({ wheel }) => wheel === undefined);
  const own = tyres.filter(
    ({ wheel }) => wheel !== undefined && bodyOfLink[wheel] === bodyOfLink[link],
  );
  const layers = [...general, ...own].flatMap((tyre) => [tyre.fit?.carcass ?? {}, tyre]);
  const entries = layers.flatMap((layer) => Object.entries(layer));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The wheel that a spinning joint would carry, if it is upright and its size can be told. */
function measure(
  model: Model,
  mechanism: Mechanism,
  poses: readonly Pose[],
  joint: number,
  memo: Memo,
): RoadWheel | undefined {
  const { child: link, axis: localAxis } = model.joints[joint];
  const axis = rotate(poses[link].quaternion, localAxis);
  if (Math.abs(axis[2]) > sin(MOST_CAMBER)) return undefined;

  const body = mechanism.model.links[mechanism.bodyOfLink[link]];
  const settings = tyreSettings(model, mechanism.bodyOfLink, link);
  const drawn = memo.get('outline', [], () => drawnOutline(body, localAxis), joint);
  const radius = settings.radius ?? (drawn ?? inertialOutline(body, localAxis))?.radius;
  if (radius === undefined) return undefined;

  const width = settings.width ?? drawn?.width ?? USUAL_WIDTH * radius;
  const centre = toOuter(poses[link], scale(localAxis, drawn?.offset ?? dot(body.com, localAxis)));
  const contact = addScaled(centre, normalize(reject(UNIT_Z, axis)), -radius);
  const guessed = settings.radius === undefined && !drawn;
  return { joint, link, centre, axis, contact, radius, width, guessed, settings };
}

/** Of things that spin, those that stand on one ground and roll the same way. */
function onTheRoad(
  model: Model,
  poses: readonly Pose[],
  spinning: readonly RoadWheel[],
): RoadWheel[] {
  const alike = (wheel: RoadWheel): RoadWheel[] =>
    spinning.filter((other) => Math.abs(dot(wheel.axis, other.axis)) > cos(MOST_TOE));
  const parallel = spinning
    .map(alike)
    .reduce((most, group) => (group.length > most.length ? group : most), []);
  // The ground is under every part that has mass: the motors of a walker's hips do not reach it.
  const parts = model.links.flatMap((link, i) =>
    link.mass > 0 ? [toOuter(poses[i], link.com)] : [],
  );
  const ground = Math.min(
    ...[...parallel.map((wheel) => wheel.contact), ...parts].map((p) => p[2]),
  );
  const low = parallel.filter(
    (wheel) => wheel.contact[2] - ground <= GROUND_CLEARANCE * wheel.radius,
  );
  // What spins on a wheel, such as a hubcap, is not another wheel.
  const carries = ({ joint }: RoadWheel, wheel: RoadWheel): boolean =>
    joint !== wheel.joint && jointsAbove(model, wheel.link).includes(joint);
  return low.filter((wheel) => !low.some((other) => carries(other, wheel)));
}

/** Whether a body may be round for all that is known: it carries no joint, and shows no shape. */
function isBare({ model, bodyOfLink }: Mechanism, { link }: RoadWheel): boolean {
  const body = bodyOfLink[link];
  const { collisions, visuals } = model.links[body];
  const unseen = [...collisions, ...visuals].every(
    ({ geometry }) => geometry.type === 'mesh' && !geometry.hull,
  );
  return unseen && model.joints.every(({ parent }) => parent !== body);
}

/** A wheel has nothing hinged to it beyond its rim, as the round motor of a leg has. */
function carriesLimb(model: Model, poses: readonly Pose[], wheel: RoadWheel): boolean {
  return model.joints.some(({ type, child }) => {
    const reach = length(reject(sub(poses[child].position, wheel.centre), wheel.axis));
    const beyond = type !== 'fixed' && reach > LIMB_REACH * wheel.radius;
    return beyond && jointsAbove(model, child).includes(wheel.joint);
  });
}

function searchWheels(
  model: Model,
  poses: readonly Pose[],
  warnings: string[],
  memo: Memo,
): RoadWheel[] {
  const mechanism = weld(model, memo);
  const inLoops = memo.get('in loops', [], () => jointsInLoops(model));
  const spinning = model.joints.flatMap((joint, index) => {
    const spins = isEndless(joint) && joint.stiffness === 0 && !inLoops.has(index);
    const wheel = spins ? measure(model, mechanism, poses, index, memo) : undefined;
    if (!wheel) return [];
    const size = [wheel.radius, ...wheel.centre];
    return memo.get('limb', size, () => carriesLimb(model, poses, wheel), index) ? [] : wheel;
  });

  // Many files carry token inertias, so those count only when the shapes do not make a vehicle.
  const shaped = spinning.filter((wheel) => !wheel.guessed);
  let wheels = onTheRoad(model, poses, shaped);
  const stands = (): boolean =>
    wheels.length >= FEWEST_WHEELS ||
    (wheels.length === 2 && findRests(model, poses, wheels[0]).length > 0);
  if (!stands()) {
    const candidates = spinning.filter((wheel) => !wheel.guessed || isBare(mechanism, wheel));
    wheels = onTheRoad(model, poses, candidates);
  }
  if (!stands()) {
    const found =
      wheels.length === 0
        ? 'no wheels'
        : `only ${wheels.length} of at least ${FEWEST_WHEELS} wheels, or 2 and a skid`;
    throw new NotAVehicle(
      `found ${found}. A wheel is a link on a continuous joint outside any loop, with a level ` +
        'axis, that reaches the ground and has a round shape on that axis, a radius in ' +
        '<tyre>, or the inertia of a disc',
      model.source,
    );
  }

  for (const { link, joint, radius, guessed } of wheels) {
    if (isLopsided(mechanism.model.links[mechanism.bodyOfLink[link]], model.joints[joint].axis)) {
      const text =
        "this wheel's inertia is not round about its axle, so it will shake at speed; check the rpy of its <inertial>";
      warnings.push(located(model.links[link].source, text));
    }
    if (!guessed) continue;
    const text = `this wheel has no round shape, so its radius of ${radius.toPrecision(3)} m is guessed from its inertia; set it with <tyre radius>`;
    warnings.push(located(model.links[link].source, text));
  }
  const bodies = wheels.map(({ link }) => mechanism.bodyOfLink[link]);
  for (const { wheel, source } of model.settings.tyres) {
    if (wheel === undefined || bodies.includes(mechanism.bodyOfLink[wheel])) continue;
    throw new InputError(`link "${model.links[wheel].name}" is not a road wheel`, source);
  }
  return wheels;
}

export function findWheels(
  model: Model,
  poses: readonly Pose[],
  warnings: string[],
  memo: Memo,
): RoadWheel[] {
  const { tyres } = model.settings;
  const sizes = tyres.flatMap(({ wheel, radius, width, fit }) => [wheel, radius, width, fit]);
  const found = memo.get('wheels', [model.links, ...sizes], () => {
    const own: string[] = [];
    return { wheels: searchWheels(model, poses, own, memo), own, tyres };
  });
  warnings.push(...found.own);
  if (found.tyres === tyres) return found.wheels;
  const { bodyOfLink } = weld(model, memo);
  return found.wheels.map((one) => ({
    ...one,
    settings: tyreSettings(model, bodyOfLink, one.link),
  }));
}
