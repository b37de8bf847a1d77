import { XacroError, type Budget } from '../budget.ts';
import { call, memberOf } from './builtins.ts';
import { calculate, COMPARISONS, isSequence, itemAt } from './operators.ts';
import type { Expression } from './syntax.ts';
import { describe, isTrue, itemsOf, toFloat, toInteger } from './values.ts';
import type { Namespace, PythonValue } from './values.ts';

const CALL_STEPS = 10;

type Of<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

function compare(node: Of<'comparison'>, names: Namespace, budget: Budget): boolean {
  let left = evaluate(node.operands[0], names, budget);
  for (const [i, operator] of node.operators.entries()) {
    const right = evaluate(node.operands[i + 1], names, budget);
    if (!COMPARISONS[operator](left, right, budget)) return false;
    left = right;
  }
  return true;
}

function comprehend(node: Of<'each'>, outer: Namespace, budget: Budget): PythonValue[] {
  const results: PythonValue[] = [];
  for (const item of itemsOf(evaluate(node.over, outer, budget), budget)) {
    const get = (name: string): PythonValue | undefined => {
      const index = node.names.indexOf(name);
      if (index < 0) return outer.get(name);
      return node.names.length === 1 ? item : itemAt(item, BigInt(index));
    };
    if (node.test && !isTrue(evaluate(node.test, { get }, budget))) continue;
    results.push(evaluate(node.item, { get }, budget));
  }
  return results;
}

function valueOf(node: Expression, names: Namespace, budget: Budget): PythonValue {
  const value = (part: Expression): PythonValue => evaluate(part, names, budget);
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'name': {
      const found = names.get(node.name);
      if (found === undefined) throw new XacroError(`"${node.name}" is not defined`);
      return found;
    }
    case 'list':
      return node.items.map(value);
    case 'unary': {
      const operand = value(node.operand);
      if (node.operator === 'not') return !isTrue(operand);
      const signed = node.operator === '-' ? -toFloat(operand) : toFloat(operand);
      return typeof operand === 'number' ? signed : toInteger(signed);
    }
    case 'binary': {
      const left = value(node.left);
      if (node.operator === 'and') return isTrue(left) ? value(node.right) : left;
      if (node.operator === 'or') return isTrue(left) ? left : value(node.right);
      return calculate(node.operator, left, value(node.right), budget);
    }
    case 'comparison':
      return compare(node, names, budget);
    case 'choice':
      return value(isTrue(value(node.test)) ? node.yes : node.no);
    case 'member':
      return memberOf(value(node.owner), node.name, budget);
    case 'index':
      return itemAt(value(node.owner), value(node.index));
    case 'slice': {
      const owner = value(node.owner);
      if (!isSequence(owner)) throw new XacroError(`${describe(owner)} cannot be sliced`);
      budget.spend(owner.length);
      const [from, to] = [node.from, node.to].map((end) => end && Number(toInteger(value(end))));
      return owner.slice(from, to);
    }
    case 'call': {
      budget.spend(CALL_STEPS);
      const callee = value(node.callee);
      const values = node.values.map(value);
      return call(callee, values, new Map(node.named.map(([name, part]) => [name, value(part)])));
    }
    case 'each':
      return comprehend(node, names, budget);
  }
}

export function evaluate(node: Expression, names: Namespace, budget: Budget): PythonValue {
  return budget.nested(() => valueOf(node, names, budget));
}
