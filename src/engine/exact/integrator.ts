// Runs a mechanism's program on its memory. It keeps the loops shut, and changes
// program when the pose has moved too far from the one that the present program was planned for.

import { DivergenceError, located } from '../../model/errors.ts';
import type { LoopParts } from '../engine.ts';
import { STATUS, type Field, type MechanismFields } from '../state.ts';
import * as wasm from '../../trace/wasm/control.ts';
import { encodeCaller } from '../../trace/wasm/binary.ts';
import { compile } from '../../trace/wasm/emit.ts';
import type { Memory, Routines } from '../../trace/wasm/memory.ts';
import type { MechanismFigures } from './equations/figures.ts';
import { makePlan, singularClosure, type Plan } from './equations/plan.ts';
import type { ExtraRoutine, Program, Programs } from './program.ts';
import type { StepRoutine } from './routines/step.ts';

/** m that a solved loop row may be in error after a step. */
const TOLERANCE = 2e-9;
const NEWTON_STEPS = 12;

/** The share of its planned size that a pivot may shrink to before there is a new plan. */
const LEAST_HEALTH = 0.3;

/** m, the first `strayGap`. */
const STRAY_GAP = 1e-5;

/** Why the generated loop returned: between two steps, after `accelerate`, or after `settle`. */
export const PAUSED = 0;
export const AT_LIMIT = 1;
const UNSETTLED = 2;

/** Takes up to `count` steps. `row` is the byte address of their inputs, or 0 to hold them. */
export type StepLoop = (base: number, count: number, row: number) => number;

const CALLED = ['forces', 'accelerate', 'advance', 'settle', 'correct', 'tally'];

export class Integrator {
  readonly fields: MechanismFields;
  program!: Program;
  private run!: Routines<StepRoutine>;
  private readonly programs: Programs;
  private readonly memory: Memory<Field>;
  private readonly base: number;
  private readonly status: Float64Array;
  /** The state's `plan`, as it was when `program` was chosen. */
  private readonly loadedPlan: Float64Array;
  private programFor!: (plan: Float64Array) => Program;
  private loop: StepLoop | undefined = undefined;
  private loopParts: LoopParts | undefined = undefined;

  /** `tune` and `start` must follow. */
  constructor(programs: Programs, memory: Memory<Field>) {
    this.programs = programs;
    this.memory = memory;
    this.base = memory.base;
    this.fields = memory.fields;
    this.status = memory.fields.status;
    this.loadedPlan = new Float64Array(memory.fields.plan.length);
  }

  /** `resume` or `start` must follow. */
  tune(figures: MechanismFigures): void {
    this.programFor = this.programs.variants.load(figures, this.memory.doubles);
    this.loadedPlan[0] = -1;
  }

  /** Takes up a pose that was written into memory. What came before leaves no trace. */
  start(): void {
    this.fields.strayGap[0] = STRAY_GAP;
    this.adopt(this.programs.nominalPlan);
    this.review();
  }

  /** Takes up a whole state, with its plan. */
  resume(): void {
    const { plan } = this.fields;
    let same = 0;
    const used = 2 + 2 * plan[1];
    while (same < used && plan[same] === this.loadedPlan[same]) same++;
    if (same < used) this.load(this.programFor(plan));
    this.run.settle(this.base);
  }

  /** Solves for what the loads add to the speeds. */
  accelerate(): void {
    this.run.accelerate(this.base);
  }

  /** Takes the step. */
  advance(): void {
    this.run.advance(this.base);
    this.run.settle(this.base);
    this.review();
  }

  /** Shuts the loops after the joints have moved. */
  review(): void {
    const { status } = this;
    if (status[STATUS.health] < LEAST_HEALTH) this.replan();
    if (status[STATUS.error] > TOLERANCE) this.shutLoops();
    if (status[STATUS.gap] > this.fields.strayGap[0]) this.reconsiderRedundancy();
  }

  runExtra(name: ExtraRoutine): void {
    this.memory.link<Routines<ExtraRoutine>>(this.program.extra(name))[name](this.base);
  }

  /** The steps that need no JavaScript, as one function. It does what `advance` and `review` do. */
  stepLoop(parts: LoopParts): StepLoop {
    if (this.loop && this.loopParts === parts) return this.loop;
    const { below, call, double, either, leave, read, repeat, takeRow, when } = wasm;
    const { start } = this.memory.pool.layout;
    const status = (entry: keyof typeof STATUS): number[] => read(start.status + STATUS[entry]);
    const [forces, accelerate, advance, settle, correct, tally] = CALLED.map((_, i) => call(i));
    const unhealthy = below(status('health'), double(LEAST_HEALTH));
    const open = below(double(TOLERANCE), status('error'));
    const interrupts = parts.interrupts.map((flag) => below(double(0), read(flag)));
    const steps = repeat(
      when(either(below(status('clearance'), double(0)), ...interrupts), leave(PAUSED)),
      takeRow(parts.inputs.start, parts.inputs.size),
      forces,
      accelerate,
      when(below(status('slack'), double(0)), leave(AT_LIMIT)),
      advance,
      settle,
      when(unhealthy, leave(UNSETTLED)),
      when(open, correct, settle),
      when(either(unhealthy, open, below(read(start.strayGap), status('gap'))), leave(UNSETTLED)),
      tally,
    );
    const module = compile(encodeCaller(CALLED, [...steps, ...leave(PAUSED)]));
    this.loopParts = parts;
    this.loop = this.memory.join<{ run: StepLoop }>(module, this.run, parts.routines).run;
    return this.loop;
  }

  private shutLoops(): void {
    const { status } = this;
    for (let i = 0; status[STATUS.error] > TOLERANCE; i++) {
      if (i === NEWTON_STEPS) {
        const gaps = this.fields.closureGaps;
        this.stop(gaps.indexOf(Math.max(...gaps)), 'cannot be kept shut');
      }
      this.run.correct(this.base);
      this.run.settle(this.base);
      if (status[STATUS.health] < LEAST_HEALTH) this.replan();
    }
  }

  /** A row can be redundant in one pose only, and one that is redundant always may not be exact. */
  private reconsiderRedundancy(): void {
    this.replan();
    this.shutLoops();
    const { strayGap } = this.fields;
    strayGap[0] = Math.max(strayGap[0], 2 * this.status[STATUS.gap]);
  }

  private replan(): void {
    const { freedoms, subject, nominalPlan } = this.programs;
    let plan = makePlan(freedoms, subject, this.memory.doubles, true);
    if (singularClosure(plan, nominalPlan) !== undefined) {
      plan = makePlan(freedoms, subject, this.memory.doubles, false);
    }
    const singular = singularClosure(plan, nominalPlan);
    if (singular !== undefined) this.stop(singular, 'no longer decides how its links move');
    this.adopt(plan);
  }

  private stop(closure: number, cause: string): never {
    const { name, source } = this.programs.subject.model.closures[closure];
    const text =
      `the loop "${name}" has reached a singular pose and ${cause}; ` +
      'give one of its joints a limit that stops it short of this pose, or lessen the load on it';
    throw new DivergenceError(located(source, text));
  }

  /** Makes it the state's plan. */
  adopt({ pairing, pivots, scales }: Plan): void {
    const { lead, pivotScales, plan } = this.fields;
    const paired = pairing.bodies.some((lanes) => lanes.length > 1);
    lead.fill(0);
    pivotScales.set(scales);
    plan.fill(0).set([Number(paired), pivots.length, ...pivots.flat()]);
    this.resume();
  }

  private load(program: Program): void {
    const { plan, massMatrix, bodyRows, jointRows } = this.fields;
    this.loadedPlan.set(plan);
    if (program === this.program) return;
    for (const table of [massMatrix, bodyRows, jointRows]) table.fill(0);
    this.program = program;
    this.run = this.memory.link(program.step);
    this.loop = undefined;
  }
}
