// What a stored state belongs to. It is made of names and rounded sizes only, so that it stays the
// same from one release to the next, and when a car is merely tuned.

import { InputError } from '../../model/errors.ts';
import type { Simulation } from '../api.ts';
import { SKY } from '../placement.ts';
import { hashMechanism, hashText, millimetres } from '../state-hash.ts';

export interface Identity {
  readonly engine: string;
  readonly car: string;
  readonly mechanism: string;
  readonly world: string;
  readonly scenery: string;
}

/** m from the start. */
const GROUND_PROBES = [
  [0, 0],
  [7, 2],
  [-3, 11],
  [31, -17],
];

export function identityOf(subject: Pick<Simulation, 'engine' | 'model' | 'world'>): Identity {
  const { engine, model, world } = subject;
  if (world.obstacles) {
    throw new InputError(
      'a car in a game or a race cannot be saved or rewound without the rest of it',
    );
  }
  const { x, y } = world.start;
  const ground = GROUND_PROBES.map(([east, north]) =>
    world.ground.height(x + east, y + north, SKY),
  );
  const props = world.props.map(({ pose }) => millimetres(pose.position));
  return {
    engine,
    car: model.name,
    mechanism: hashMechanism(model),
    world: world.name,
    scenery: hashText(JSON.stringify([props, world.solids.length, millimetres(ground)])),
  };
}

export function checkIdentity(kind: string, stored: Identity, own: Identity): void {
  const refuse = (cause: string): never => {
    throw new InputError(`this ${kind} ${cause}`);
  };
  if (stored.engine !== own.engine) {
    refuse(`was made on the engine "${stored.engine}", not on "${own.engine}"`);
  }
  if (stored.mechanism !== own.mechanism) {
    refuse(`is of a car "${stored.car}" whose joints differ from those of this "${own.car}"`);
  }
  if (stored.world !== own.world || stored.scenery !== own.scenery) {
    refuse(`is from a world "${stored.world}" that differs from this "${own.world}"`);
  }
}
