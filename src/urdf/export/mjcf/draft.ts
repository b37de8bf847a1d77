import type { Pose } from '../../../math/pose.ts';
import type { Quat } from '../../../math/quat.ts';
import type { Model } from '../../../model/model.ts';
import { Warnings } from '../../warnings.ts';
import type { WrittenElement } from '../xml.ts';

/** What the parts of the writer add to, before it is put together as one document. */
export class Draft {
  readonly model: Model;
  readonly warnings = new Warnings();
  /** For each link: what its body holds besides its joint, its inertia and its children. */
  readonly attachments: WrittenElement[][];
  readonly assets: WrittenElement[] = [];
  readonly tendons: WrittenElement[] = [];
  readonly equalities: WrittenElement[] = [];
  readonly actuators: WrittenElement[] = [];
  private readonly names = new Set<string>();

  constructor(model: Model) {
    this.model = model;
    this.attachments = model.links.map(() => []);
  }

  /** A name for something that the URDF does not name, numbered if it is taken. */
  freshName(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.names.has(name); count++) name = `${wanted} ${count}`;
    this.names.add(name);
    return name;
  }
}

/** MuJoCo puts the scalar first. */
export function scalarFirst([x, y, z, w]: Quat): number[] {
  return [w, x, y, z];
}

/** The `pos` and `quat` attributes, each left out where it is the default. */
export function placed({ position, quaternion }: Pose): WrittenElement['attributes'] {
  return {
    pos: position.some((part) => part !== 0) ? position : undefined,
    quat: quaternion.slice(0, 3).some((part) => part !== 0) ? scalarFirst(quaternion) : undefined,
  };
}
