// A model as the equations see it: bodies and closures in lanes, and its state as traced loads.

import { gearings, type Gearing } from '../../../kinematics/topology.ts';
import { createRandom } from '../../../math/random.ts';
import type { Joint, Model } from '../../../model/model.ts';
import type { Field, Layout } from '../layout.ts';
import type { Vector } from '../trace/algebra.ts';
import { Trace, type Cell, type Value } from '../trace/trace.ts';
import type { Store } from '../wasm/emit.ts';
import type { Lanes, Pairing } from './twins.ts';

/** One body, or two twins, with the joint that carries it. The root has none. */
export interface Part {
  readonly bodies: Lanes;
  readonly joints: Lanes;
  readonly twin: boolean;
  readonly type: Joint['type'];
  readonly parent?: Part;
  /** One for a hinge or a slide, three for a ball. A mimic has its leader's. */
  readonly speeds: Speed[];
  readonly gearing: Pick<Gearing, 'multiplier' | 'offset'>;
  readonly mimics: boolean;
}

/** A joint's rate, a component of a ball's spin, or one of the root's six. */
export interface Speed {
  /** Its place in the layout's `change`, for each lane. */
  readonly index: Lanes;
  readonly twin: boolean;
  readonly part: Part;
  readonly component: number;
}

/** A number for some of the speeds; the others are zero. */
export type Rates = ReadonlyMap<Speed, Value>;

const SPEED_COUNTS = { fixed: 0, revolute: 1, prismatic: 1, spherical: 3 };

/** What is left of a zero or a one after rounding, as in cos(π/2). */
const ROUNDING = 1e-14;

function tidy(value: number): number {
  const whole = Math.round(value);
  return Math.abs(value - whole) < ROUNDING && Math.abs(whole) <= 1 ? whole + 0 : value;
}

function randomImage(layout: Layout, seed: number): Float64Array {
  const random = createRandom(seed, 'image');
  const image = new Float64Array(layout.end);
  // Nothing loads what lies further on.
  for (let i = 0; i < layout.start.acceleration; i++) image[i] = 2 * random() - 1;
  const { rotation, ballRotation } = layout.fieldsOf(image);
  for (const field of [rotation, ballRotation]) {
    for (let at = 0; at < field.length; at += 4) {
      const parts = field.subarray(at, at + 4);
      const size = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
      parts.set(parts.map((part) => part / size));
    }
  }
  return image;
}

export class Tree {
  readonly trace: Trace;
  /** Parents before children; the root is first. */
  readonly parts: Part[] = [];
  /** Those of the joints, without the root's. */
  readonly speeds: Speed[] = [];
  readonly closures: readonly Lanes[];
  readonly model: Model;
  readonly layout: Layout;
  private readonly partOfBody: Part[] = [];

  constructor(model: Model, layout: Layout, pairing: Pairing, memory: Float64Array) {
    this.model = model;
    this.layout = layout;
    this.closures = pairing.closures;
    this.trace = new Trace(memory, [randomImage(layout, 1), randomImage(layout, 2)]);
    const gears = gearings(model);
    for (const bodies of pairing.bodies) this.addPart(bodies, gears);
    for (const part of this.parts.filter(({ mimics }) => mimics)) {
      part.speeds.push(...this.partOf(gears[part.joints[0]].root + 1).speeds);
    }
  }

  partOf(body: number): Part {
    return this.partOfBody[body];
  }

  /** A constant of the model, read for each lane. */
  number(lanes: Lanes, read: (index: number) => number): Value {
    return this.trace.constant(lanes.map(read));
  }

  /** As `number`, for lengths and directions, whose exact zeros and ones save arithmetic. */
  vector(lanes: Lanes, read: (index: number) => readonly number[]): Vector {
    const vectors = lanes.map(read);
    return vectors[0].map((_, i) => this.trace.constant(vectors.map((v) => tidy(v[i]))));
  }

  cell(field: Field, lanes: Lanes, width = 1, component = 0): Cell {
    return lanes.map((index) => this.layout.start[field] + width * index + component);
  }

  /** The entry of a field that has `width` doubles an entry. */
  read(field: Field, lanes: Lanes, width = 1): Value[] {
    return Array.from({ length: width }, (_, i) =>
      this.trace.load(this.cell(field, lanes, width, i)),
    );
  }

  write(field: Field, lanes: Lanes, values: readonly Value[]): Store[] {
    return values.map((value, i) => ({ cell: this.cell(field, lanes, values.length, i), value }));
  }

  /** Where a joint's speed is kept. */
  speedCell({ part, component }: Speed): Cell {
    if (part.type === 'spherical') return this.cell('ballSpin', part.bodies, 3, component);
    return this.cell('jointVelocity', part.joints);
  }

  private addPart(bodies: Lanes, gears: readonly Gearing[]): void {
    const joints = bodies[0] === 0 ? [] : bodies.map((body) => body - 1);
    const joint: Joint | undefined = this.model.joints[joints[0]];
    const part: Part = {
      bodies,
      joints,
      twin: bodies.length === 2,
      type: joint?.type ?? 'fixed',
      parent: joint && this.partOf(joint.parent),
      speeds: [],
      gearing: gears[joints[0]] ?? { multiplier: 1, offset: 0 },
      mimics: joint?.mimic !== undefined,
    };
    const count = part.mimics ? 0 : SPEED_COUNTS[part.type];
    for (let component = 0; component < count; component++) {
      const index = joints.map((i) => this.layout.firstSpeed[i] + component);
      part.speeds.push({ index, twin: part.twin, part, component });
    }
    this.speeds.push(...part.speeds);
    this.parts.push(part);
    for (const body of bodies) this.partOfBody[body] = part;
  }
}
