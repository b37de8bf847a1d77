// One mechanism's memory and the program that runs on it. It keeps the loops shut, and changes
// program when the pose has moved too far from the one that the present program was planned for.

import { DivergenceError, located } from '../../model/errors.ts';
import type { EngineState } from '../engine.ts';
import { restoreArrays, saveArrays } from '../motion.ts';
import { makePlan, singularClosure, type Plan } from './equations/plan.ts';
import { pairTwins, unpaired } from './equations/twins.ts';
import { stateFields, STATUS, type Fields } from './layout.ts';
import type { ExtraRoutine, Program, Workshop } from './program.ts';
import type { StepRoutine } from './routines/step.ts';
import type { Arena, Routines } from './wasm/arena.ts';

/** m that a solved loop row may be in error after a step. */
const TOLERANCE = 2e-9;
const NEWTON_STEPS = 12;

/** The share of its planned size that a pivot may shrink to before there is a new plan. */
const LEAST_HEALTH = 0.3;

/** m, the first `strayGap`. */
const STRAY_GAP = 1e-5;

export class Machine {
  readonly memory: Float64Array;
  readonly fields: Fields;
  program: Program;
  private run: Routines<StepRoutine>;
  private readonly workshop: Workshop;
  private readonly arena: Arena;
  /** The byte address of `memory` in the arena. */
  private readonly base: number;
  private readonly status: Float64Array;
  private plan: Plan;
  /** As of the last checkpoint. */
  private readonly kept: Float64Array;
  private keptPlan: Plan;

  constructor(workshop: Workshop) {
    const { layout } = workshop;
    this.workshop = workshop;
    this.plan = workshop.nominalPlan;
    this.keptPlan = this.plan;
    this.kept = new Float64Array(layout.start.acceleration);
    this.program = workshop.programFor(workshop.nominalPlan);
    this.arena = workshop.arenaWithRoom();
    const start = this.arena.free.shift()!;
    this.base = start * Float64Array.BYTES_PER_ELEMENT;
    this.memory = this.arena.doubles.subarray(start, start + workshop.slotSize);
    this.memory.fill(0, 0, layout.end);
    this.fields = layout.fieldsOf(this.memory);
    this.status = this.fields.status;
    this.run = this.arena.link(this.program.step);
  }

  /** Takes up a state that was written into memory. What came before leaves no trace. */
  start(): void {
    this.status[STATUS.strayGap] = STRAY_GAP;
    this.load(this.workshop.nominalPlan);
    this.settle();
  }

  /** Notes the state and the plan, without allocating. */
  checkpoint(): void {
    const { memory, kept } = this;
    for (let i = 0; i < kept.length; i++) kept[i] = memory[i];
    this.keptPlan = this.plan;
  }

  saved(): EngineState {
    const fields = this.workshop.layout.fieldsOf(this.kept);
    const { pairing, pivots } = this.keptPlan;
    return {
      ...saveArrays(stateFields(fields)),
      paired: Float64Array.of(Number(pairing.bodies.some((lanes) => lanes.length > 1))),
      pivots: Float64Array.from(pivots.flat()),
    };
  }

  restore(state: EngineState): void {
    const { model, nominalPlan } = this.workshop;
    const { paired, pivots } = state;
    this.load({
      ...nominalPlan,
      pairing: paired[0] ? pairTwins(model) : unpaired(model),
      pivots: Array.from({ length: pivots.length / 2 }, (_, i) => [
        pivots[2 * i],
        pivots[2 * i + 1],
      ]),
    });
    restoreArrays(stateFields(this.fields), state);
    this.run.settle(this.base);
    this.checkpoint();
  }

  /** Shuts the loops after the joints have moved, and brings the motion up to date. */
  private settle(): void {
    const { status } = this;
    this.run.settle(this.base);
    if (status[STATUS.health] < LEAST_HEALTH) this.replan();
    if (status[STATUS.error] > TOLERANCE) this.shutLoops();
    if (status[STATUS.gap] > status[STATUS.strayGap]) this.reconsiderRedundancy();
  }

  /** Solves for what the loads add to the speeds. */
  accelerate(): void {
    this.run.accelerate(this.base);
  }

  /** Takes the step. */
  advance(): void {
    this.run.advance(this.base);
    this.settle();
  }

  runExtra(name: ExtraRoutine): void {
    this.arena.link<ExtraRoutine>(this.program.extra(name))[name](this.base);
  }

  dispose(): void {
    this.arena.free.push(this.base / Float64Array.BYTES_PER_ELEMENT);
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
    this.status[STATUS.strayGap] = Math.max(
      this.status[STATUS.strayGap],
      2 * this.status[STATUS.gap],
    );
  }

  private replan(): void {
    const { freedoms, layout, nominalPlan } = this.workshop;
    let plan = makePlan(freedoms, layout, this.memory, true);
    if (singularClosure(plan, nominalPlan) !== undefined) {
      plan = makePlan(freedoms, layout, this.memory, false);
    }
    const singular = singularClosure(plan, nominalPlan);
    if (singular !== undefined) this.stop(singular, 'no longer decides how its links move');
    this.load(plan);
    this.run.settle(this.base);
  }

  private stop(closure: number, cause: string): never {
    const { name, source } = this.workshop.model.closures[closure];
    const text =
      `the loop "${name}" has reached a singular pose and ${cause}; ` +
      'give one of its joints a limit that stops it short of this pose, or lessen the load on it';
    throw new DivergenceError(located(source, text));
  }

  private load(plan: Plan): void {
    const program = this.workshop.programFor(plan);
    const { lead, pivotScales, massMatrix, bodyRows, jointRows } = this.fields;
    this.plan = plan;
    lead.fill(0);
    pivotScales.set(plan.scales);
    if (program === this.program) return;
    if (program.end > this.memory.length) throw new Error('a program outgrew its memory');
    for (const table of [massMatrix, bodyRows, jointRows]) table.fill(0);
    this.program = program;
    this.run = this.arena.link(program.step);
  }
}
