// Routines that only some steps need. Each stands alone, and is compiled when first asked for.

import type { Dynamics } from '../equations/dynamics.ts';
import { jointRate } from '../equations/kinematics.ts';
import type { Speed } from '../equations/tree.ts';
import type { Field } from '../../state.ts';
import { add, scale, transform } from '../../../trace/algebra.ts';
import { times } from '../../../trace/arithmetic.ts';
import type { Value } from '../../../trace/trace.ts';
import type { Store } from '../../../trace/wasm/emit.ts';
import { reportBodies } from './report.ts';

/** The motion of every body, watched or not. */
export function complete(dynamics: Dynamics): Store[] {
  return reportBodies(dynamics, [...dynamics.tree.model.links.keys()]);
}

/** For each column of the tables that `jacobians` writes, the place of its speed in `change`. */
export function jacobianColumns({ modes }: Dynamics): number[] {
  return modes.flatMap(({ speed }) => speed.index);
}

/**
 * What impulses need: the free speeds, the upper triangle of H, and how fast each body (in the
 * root's axes) and each joint moves with each speed. Entries that are always zero are not written.
 */
export function jacobians(dynamics: Dynamics): Store[] {
  const { tree, modes } = dynamics;
  const columns = jacobianColumns(dynamics);
  const stores: Store[] = [];
  const columnsOf = (speed: Speed): number[] => speed.index.map((index) => columns.indexOf(index));
  const put = (field: Field, rows: readonly number[], speed: Speed, value: Value): void => {
    const places = columnsOf(speed);
    const entries = rows.map((row, lane) => row * columns.length + (places[lane] ?? places[0]));
    if (value !== 0) stores.push(...tree.write(field, entries, [value]));
  };
  const system = dynamics.equations();
  modes.forEach(({ speed, rates, twists }, i) => {
    stores.push(...tree.write('speeds', columnsOf(speed), [dynamics.valueOf(speed)]));
    for (let j = i; j < modes.length; j++) {
      put('massMatrix', columnsOf(speed), modes[j].speed, system.entry(i, j));
    }
    for (const [part, { linear, angular }] of twists) {
      [...linear, ...angular].forEach((value, component) => {
        const rows = part.bodies.map((body) => 6 * body + component);
        put('bodyRows', rows, speed, value);
      });
      if (part.type !== 'spherical') put('jointRows', part.joints, speed, jointRate(part, rates));
    }
  });
  return stores;
}

/** The acceleration of every body, in the world's axes, and of every hinge and slide. */
export function inspect(dynamics: Dynamics): Store[] {
  const { tree, modes, elimination, rootMatrix } = dynamics;
  const accelerations = dynamics.accelerations();
  const free = new Map(modes.map(({ speed }, i) => [speed, accelerations[i]]));
  const joints = elimination.complete(free, dynamics.rowDrift);
  return tree.parts.flatMap((part) => {
    const inWorld = (kind: 'linear' | 'angular'): readonly Value[] => {
      const shares = modes.map(({ twists }, i) =>
        scale(twists.get(part)?.[kind] ?? [0, 0, 0], accelerations[i]),
      );
      return transform(rootMatrix, add(dynamics.drift(part)[kind], ...shares));
    };
    const rate = times(jointRate(part, joints), part.type === 'spherical' ? 0 : 1);
    return [
      ...tree.write('acceleration', part.bodies, inWorld('linear')),
      ...tree.write('angularAcceleration', part.bodies, inWorld('angular')),
      ...(part.parent ? tree.write('jointAcceleration', part.joints, [rate]) : []),
    ];
  });
}
