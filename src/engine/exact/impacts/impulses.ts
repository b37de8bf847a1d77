// What the generated step leaves out because it is rare: joint limits, contacts, and pushes on
// bodies that are not watched. They are solved as impulses on the free speeds, by projected
// Gauss-Seidel, so no loop ever opens under them. Limits allocate nothing.

import { isScalar } from '../../../kinematics/topology.ts';
import { addInto, copyFrom, createVector, unrotateInto } from '../../../math/packed.ts';
import { add, cross, distance, dot, perpendicular, readVec3 } from '../../../math/vec3.ts';
import { scale, sub, type Vec3 } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import { IMPULSE_WIDTH, type MechanismFields } from '../../state.ts';
import type { Integrator } from '../integrator.ts';
import { factorInto, solveInPlace } from './cholesky.ts';
import { sideOf, type Contact } from './contact.ts';
import { ImpulseRow } from './row.ts';

/** The most in a step, and in one whose contacts all start from the last step's impulses. */
const SWEEPS = 100;
const WARM_SWEEPS = 15;

/** m that a contact may move in a step, and still be the same one. */
const SAME_CONTACT = 0.03;

/** A limit joins in if the joint would reach it at this many times its rate, or is this near. */
const LIMIT_REACH = 3;
const LIMIT_NEAR = 1e-3;

/** Overlap is undone by this share in a step, but at no more than this many m/s or rad/s. */
const RECOVERY = 0.1;
const RECOVERY_SPEED = 0.5;

/** m of overlap that a contact keeps, so that it rests without rattling. */
const CONTACT_SLOP = 2e-4;

export class Impulses {
  private readonly integrator: Integrator;
  private readonly fields: MechanismFields;
  private readonly unwatched: Int32Array;
  private readonly timeStep: number;
  private readonly limited: Int32Array;
  /** 2 a limited joint: its lower limit and its upper. */
  private readonly limits: Float64Array;
  /** Of the mass matrix. */
  private readonly factors: Float64Array;
  /** The free speeds after this step, in the columns of `jacobians`. */
  private readonly speeds: Float64Array;
  /** First those of limits, then three for each contact: its normal and two tangents. */
  private readonly rows: ImpulseRow[] = [];
  /** For each row of a limit, its place in `limits`. */
  private readonly limitOfRow: Int32Array;
  private readonly force = createVector();
  private readonly torque = createVector();
  private size = 0;
  private limitRows = 0;

  constructor(
    model: Model,
    integrator: Integrator,
    unwatched: readonly number[],
    timeStep: number,
  ) {
    const { joints } = model;
    const limited = [...joints.keys()].filter(
      (i) => isScalar(joints[i]) && (joints[i].lower > -Infinity || joints[i].upper < Infinity),
    );
    this.integrator = integrator;
    this.fields = integrator.fields;
    this.unwatched = Int32Array.from(unwatched);
    this.timeStep = timeStep;
    this.limited = Int32Array.from(limited);
    this.limits = Float64Array.from(limited.flatMap((i) => [joints[i].lower, joints[i].upper]));
    this.limitOfRow = new Int32Array(this.limits.length);
    this.speeds = new Float64Array(this.fields.speeds.length);
    this.factors = new Float64Array(this.fields.massMatrix.length);
  }

  /** Whether a body that the generated step takes no loads from has one. */
  isPushed(): boolean {
    const { force, torque } = this.fields;
    for (let i = 0; i < this.unwatched.length; i++) {
      const at = 3 * this.unwatched[i];
      for (let j = at; j < at + 3; j++) if (force[j] !== 0 || torque[j] !== 0) return true;
    }
    return false;
  }

  /** Corrects `change`, and adds what that took to the loads. */
  resolve(contacts: readonly Contact[]): void {
    const { fields, speeds } = this;
    const { columns } = this.integrator.program;
    this.size = columns.length;
    this.integrator.runExtra('jacobians');
    factorInto(this.factors, fields.massMatrix, this.size);
    for (let i = 0; i < this.size; i++) speeds[i] = fields.speeds[i] + fields.change[columns[i]];
    if (this.isPushed()) this.addPushes();
    this.addLimits();
    for (let i = 0; i < contacts.length; i++) this.addContact(contacts[i], this.limitRows + 3 * i);

    const sweeps = contacts.length > 0 && this.warmStart(contacts) ? WARM_SWEEPS : SWEEPS;
    for (let sweep = 0; sweep < sweeps && this.sweep(contacts); sweep++);

    for (let i = 0; i < this.size; i++) fields.change[columns[i]] = speeds[i] - fields.speeds[i];
    for (let i = 0; i < this.limitRows; i++) {
      const limit = this.limitOfRow[i];
      const sign = limit % 2 === 0 ? 1 : -1;
      fields.jointEffort[this.limited[limit >> 1]] += (sign * this.rows[i].impulse) / this.timeStep;
    }
    for (let i = 0; i < contacts.length; i++) this.hold(contacts[i], this.limitRows + 3 * i);
  }

  /** Due when a step has no contacts. */
  forget(): void {
    const { impulses, impulseCount } = this.fields;
    if (impulseCount[0] > 0) impulses.fill(0);
    impulseCount[0] = 0;
  }

  /** Applies the last step's impulses where they still fit. Returns whether all of them did. */
  private warmStart(contacts: readonly Contact[]): boolean {
    const { impulses, impulseCount } = this.fields;
    const known = impulseCount[0];
    const last = Array.from({ length: known }, (_, i) => i * IMPULSE_WIDTH);
    contacts.forEach((contact, i) => {
      const fits = (at: number): boolean =>
        impulses[at] === contact.body &&
        distance(readVec3(impulses, at + 1), contact.point) < SAME_CONTACT;
      const found = last.findIndex(fits);
      if (found < 0) return;
      const impulse = readVec3(impulses, last.splice(found, 1)[0] + 4);
      directionsOf(contact).forEach((direction, k) => {
        const row = this.rows[this.limitRows + 3 * i + k];
        row.wanted = dot(impulse, direction);
        row.apply(this.speeds, this.size);
      });
    });
    this.forget();
    return known > 0 && last.length === 0;
  }

  private row(index: number): ImpulseRow {
    return (this.rows[index] ??= new ImpulseRow(this.speeds.length));
  }

  /** Makes `row` that of `force` and `torque` on a body, which are in the world's axes. */
  private aimAtBody(row: ImpulseRow, body: number): void {
    const { force, torque, size } = this;
    const { bodyRows, rotation } = this.fields;
    unrotateInto(force, rotation, 0, force);
    unrotateInto(torque, rotation, 0, torque);
    for (let column = 0; column < size; column++) {
      let power = 0;
      for (let axis = 0; axis < 3; axis++) {
        power += force[axis] * bodyRows[(6 * body + axis) * size + column];
        power += torque[axis] * bodyRows[(6 * body + 3 + axis) * size + column];
      }
      row.jacobian[column] = power;
    }
  }

  private finish(row: ImpulseRow): void {
    row.response.set(row.jacobian);
    solveInPlace(row.response, this.factors, this.size);
    row.prepare(this.size);
  }

  private addPushes(): void {
    const row = this.row(0);
    row.prop = undefined;
    for (const body of this.unwatched) {
      copyFrom(this.force, this.fields.force, body);
      copyFrom(this.torque, this.fields.torque, body);
      this.aimAtBody(row, body);
      this.finish(row);
      row.wanted = this.timeStep;
      row.apply(this.speeds, this.size);
    }
  }

  private addLimits(): void {
    const { size, timeStep } = this;
    const { jointRows, jointPosition } = this.fields;
    this.limitRows = 0;
    for (let limit = 0; limit < this.limits.length; limit++) {
      const joint = this.limited[limit >> 1];
      const sign = limit % 2 === 0 ? 1 : -1;
      const room = sign * (jointPosition[joint] - this.limits[limit]);
      const row = this.row(this.limitRows);
      row.prop = undefined;
      for (let i = 0; i < size; i++) row.jacobian[i] = sign * jointRows[joint * size + i];
      row.measure(this.speeds, size);
      if (room > LIMIT_NEAR + LIMIT_REACH * timeStep * Math.abs(row.velocity)) continue;
      row.target = Math.min(((room < 0 ? -RECOVERY : -1) * room) / timeStep, RECOVERY_SPEED);
      this.finish(row);
      // A joint that nothing can move has no use for a limit.
      if (row.compliance > 0) this.limitOfRow[this.limitRows++] = limit;
    }
  }

  private addContact(contact: Contact, first: number): void {
    const arm = sub(contact.point, readVec3(this.fields.position, 3 * contact.body));
    directionsOf(contact).forEach((direction, i) => {
      const row = this.row(first + i);
      this.force.set(direction);
      this.torque.set(cross(arm, direction));
      this.aimAtBody(row, contact.body);
      row.prop = contact.mover && sideOf(contact.mover, contact.point, scale(direction, -1));
      this.finish(row);
    });
    const overlap = Math.max(0, -contact.gap - CONTACT_SLOP);
    const recovery = Math.min((RECOVERY * overlap) / this.timeStep, RECOVERY_SPEED);
    this.rows[first].target = contact.gap > 0 ? -contact.gap / this.timeStep : recovery;
  }

  /** Returns whether anything still changed. */
  private sweep(contacts: readonly Contact[]): boolean {
    let changed = false;
    for (let i = 0; i < this.limitRows; i++) changed = this.push(this.rows[i]) || changed;
    for (let i = 0; i < contacts.length; i++) {
      const first = this.limitRows + 3 * i;
      changed = this.push(this.rows[first]) || changed;
      changed = this.rub(contacts[i], first) || changed;
    }
    return changed;
  }

  private push(row: ImpulseRow): boolean {
    if (!(row.compliance > 0)) return false;
    row.measure(this.speeds, this.size);
    row.wanted = Math.max(0, row.impulse + (row.target - row.velocity) / row.compliance);
    return row.apply(this.speeds, this.size);
  }

  /** Both tangents step alike, so that sliding friction ends up opposite to the slip. */
  private rub(contact: Contact, first: number): boolean {
    const { rows, speeds, size } = this;
    const along = rows[first + 1];
    const across = rows[first + 2];
    const most = contact.friction * rows[first].impulse;
    const compliance = Math.max(along.compliance, across.compliance);
    if (!(compliance > 0) || (most === 0 && along.impulse === 0 && across.impulse === 0)) {
      return false;
    }
    along.measure(speeds, size);
    across.measure(speeds, size);
    const x = along.impulse - along.velocity / compliance;
    const y = across.impulse - across.velocity / compliance;
    const needed = Math.sqrt(x * x + y * y);
    const share = needed > most ? most / needed : 1;
    along.wanted = share * x;
    across.wanted = share * y;
    const changed = along.apply(speeds, size);
    return across.apply(speeds, size) || changed;
  }

  private hold(contact: Contact, first: number): void {
    const { force, torque, position, impulses, impulseCount } = this.fields;
    const impulse = directionsOf(contact)
      .map((direction, i) => scale(direction, this.rows[first + i].impulse))
      .reduce(add);
    if (this.rows[first].impulse > 0 && impulseCount[0] * IMPULSE_WIDTH < impulses.length) {
      impulses.set([contact.body, ...contact.point, ...impulse], IMPULSE_WIDTH * impulseCount[0]++);
    }
    this.force.set(impulse);
    this.torque.set(cross(sub(contact.point, readVec3(position, 3 * contact.body)), impulse));
    addInto(force, contact.body, this.force, 1 / this.timeStep);
    addInto(torque, contact.body, this.torque, 1 / this.timeStep);
  }
}

function directionsOf({ normal }: Contact): Vec3[] {
  const tangent = perpendicular(normal);
  return [normal, tangent, cross(normal, tangent)];
}
