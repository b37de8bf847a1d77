import type { Joint, Model } from './model.ts';
import { NO_SETTINGS, type VehicleSettings } from './settings.ts';
import { renumberSuspension } from './suspension.ts';

/** The links that hang from `root`, depth first, given each link's children in order. */
export function walkDepthFirst(children: readonly (readonly number[])[], root: number): number[] {
  const order: number[] = [];
  const pending = [root];
  for (let link = pending.pop(); link !== undefined; link = pending.pop()) {
    order.push(link);
    for (const child of children[link].toReversed()) pending.push(child);
  }
  return order;
}

type Renumber = (index: number) => number;

function renumberSettings(old: VehicleSettings, link: Renumber, joint: Renumber): VehicleSettings {
  if (old === NO_SETTINGS) return old;
  const { steering } = old;
  return {
    ...old,
    tyres: old.tyres.map((tyre) =>
      tyre.wheel === undefined ? tyre : { ...tyre, wheel: link(tyre.wheel) },
    ),
    steering:
      steering.joint === undefined ? steering : { ...steering, joint: joint(steering.joint) },
    stops: old.stops.map((stop) => ({ ...stop, joint: joint(stop.joint) })),
    ...(old.suspension && { suspension: renumberSuspension(old.suspension, joint) }),
  };
}

/** Numbers the links depth first again, after some were added at the end of the list. */
export function inDepthFirstOrder(model: Model): Model {
  const children = model.links.map((): number[] => []);
  for (const { parent, child } of model.joints) children[parent].push(child);
  const order = walkDepthFirst(children, 0);
  const places: number[] = model.links.map(() => 0);
  order.forEach((old, place) => (places[old] = place));
  const link: Renumber = (old) => places[old];
  const joint: Renumber = (old) => places[old + 1] - 1;

  const jointOrder = order.slice(1).map((child) => child - 1);
  const joints = jointOrder.map((index): Joint => {
    const old = model.joints[index];
    const mimic = old.mimic && { ...old.mimic, leader: joint(old.mimic.leader) };
    return { ...old, parent: link(old.parent), child: link(old.child), ...(mimic && { mimic }) };
  });
  return {
    ...model,
    links: order.map((index) => model.links[index]),
    joints,
    closures: model.closures.map((closure) => ({
      ...closure,
      link1: link(closure.link1),
      link2: link(closure.link2),
    })),
    nominal: {
      base: model.nominal.base,
      coordinates: jointOrder.map((index) => model.nominal.coordinates[index]),
    },
    settings: renumberSettings(model.settings, link, joint),
  };
}
