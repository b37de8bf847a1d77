// A model as the equations see it: bodies and closures in lanes, and its state as traced loads.

import { gearings, type Gearing } from '../../../kinematics/topology.ts';
import { createRandom } from '../../../math/random.ts';
import type { Joint, Model } from '../../../model/model.ts';
import { firstSpeeds, type Field } from '../../state.ts';
import type { Layout } from '../../../trace/layout.ts';
import type { Given, Parameters } from '../../../trace/parameters.ts';
import { Trace, type Cell, type Lanes, type Value } from '../../../trace/trace.ts';
import type { Store } from '../../../trace/wasm/emit.ts';
import type { JointFigures, MechanismFigures } from './figures.ts';
import type { Pairing } from './twins.ts';

/** One body, or two twins, with the joint that carries it. The root has none. */
export interface Part {
  readonly bodies: Lanes;
  readonly joints: Lanes;
  /** Lumped, if the tree is. `ownCentre` is the link's own centre of mass either way. */
  readonly body: Given<MechanismFigures['lumped'][number]>;
  readonly ownCentre: readonly Value[];
  readonly joint?: Given<JointFigures>;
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

/** All that the equations load. */
const READ = `rootPosition rootRotation rootVelocity rootSpin payload jointPosition jointVelocity
  jointEffort ballRotation ballSpin force torque lead pivotScales change
  mechanismParameters`.split(/\s+/) as Field[];

const SPEED_COUNTS = { fixed: 0, revolute: 1, prismatic: 1, spherical: 3 };

function randomImage(layout: Layout<Field>, seed: number): Float64Array {
  const random = createRandom(seed, 'image');
  const image = new Float64Array(layout.end);
  const fields = layout.fieldsOf(image, READ);
  for (const name of READ) fields[name].set(fields[name].map(() => 2 * random() - 1));
  for (const field of [fields.rootRotation, fields.ballRotation]) {
    for (let at = 0; at < field.length; at += 4) {
      const parts = field.subarray(at, at + 4);
      const size = Math.sqrt(parts.reduce((sum, part) => sum + part * part, 0));
      parts.set(parts.map((part) => part / size));
    }
  }
  return image;
}

/** What equations are written for. */
export type Subject = Pick<Tree, 'model' | 'layout' | 'parameters'>;

export class Tree {
  readonly trace: Trace;
  /** Parents before children; the root is first. */
  readonly parts: Part[] = [];
  /** Those of the joints, without the root's. */
  readonly speeds: Speed[] = [];
  readonly closures: readonly Lanes[];
  readonly model: Model;
  readonly layout: Layout<Field>;
  readonly parameters: Parameters<MechanismFigures>;
  private readonly firstSpeed: readonly number[];
  private readonly partOfBody: Part[] = [];

  constructor(
    { model, layout, parameters }: Subject,
    pairing: Pairing,
    memory?: Float64Array,
    lumped = false,
  ) {
    this.parameters = parameters;
    this.firstSpeed = firstSpeeds(model);
    this.model = model;
    this.layout = layout;
    this.closures = pairing.closures;
    this.trace = new Trace(memory, [randomImage(layout, 1), randomImage(layout, 2)]);
    const gears = gearings(model);
    for (const bodies of pairing.bodies) this.addPart(bodies, gears, lumped);
    for (const part of this.parts.filter(({ mimics }) => mimics)) {
      part.speeds.push(...this.partOf(gears[part.joints[0]].root + 1).speeds);
    }
  }

  partOf(body: number): Part {
    return this.partOfBody[body];
  }

  /** The figures of one of a list's things in each lane. */
  figuresOf<Item extends object>(list: readonly Item[], lanes: Lanes): Given<Item> {
    const items = lanes.map((index) => list[index]);
    return this.parameters.read(this.trace, items);
  }

  /** The entry of a field that has `width` doubles an entry. */
  read(field: Field, lanes: Lanes, width = 1): Value[] {
    return Array.from({ length: width }, (_, i) =>
      this.trace.load(this.layout.cell(field, lanes, width, i)),
    );
  }

  write(field: Field, lanes: Lanes, values: readonly Value[]): Store[] {
    const cell = (i: number): Cell => this.layout.cell(field, lanes, values.length, i);
    return values.map((value, i) => ({ cell: cell(i), value }));
  }

  /** Where a joint's speed is kept. */
  speedCell({ part, component }: Speed): Cell {
    if (part.type === 'spherical') return this.layout.cell('ballSpin', part.bodies, 3, component);
    return this.layout.cell('jointVelocity', part.joints);
  }

  private addPart(bodies: Lanes, gears: readonly Gearing[], lumped: boolean): void {
    const joints = bodies[0] === 0 ? [] : bodies.map((body) => body - 1);
    const joint: Joint | undefined = this.model.joints[joints[0]];
    const { figures } = this.parameters;
    const own = this.figuresOf(figures.bodies, bodies);
    const part: Part = {
      bodies,
      joints,
      body: lumped ? this.figuresOf(figures.lumped, bodies) : { ...own, rotor: 0, carried: 0 },
      ownCentre: own.centre,
      joint: joint && this.figuresOf(figures.joints, joints),
      twin: bodies.length === 2,
      type: joint?.type ?? 'fixed',
      parent: joint && this.partOf(joint.parent),
      speeds: [],
      gearing: gears[joints[0]] ?? { multiplier: 1, offset: 0 },
      mimics: joint?.mimic !== undefined,
    };
    const count = part.mimics ? 0 : SPEED_COUNTS[part.type];
    for (let component = 0; component < count; component++) {
      const index = joints.map((i) => this.firstSpeed[i] + component);
      part.speeds.push({ index, twin: part.twin, part, component });
    }
    this.speeds.push(...part.speeds);
    this.parts.push(part);
    for (const body of bodies) this.partOfBody[body] = part;
  }
}
