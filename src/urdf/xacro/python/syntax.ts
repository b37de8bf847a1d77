// Parses the part of Python that xacro files use between `${` and `}`.

import { XacroError } from '../budget.ts';
import { toInteger, type PythonValue } from './values.ts';

export type Expression =
  | { kind: 'literal'; value: PythonValue }
  | { kind: 'name'; name: string }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'comparison'; operators: string[]; operands: Expression[] }
  | { kind: 'choice'; test: Expression; yes: Expression; no: Expression }
  | { kind: 'member'; owner: Expression; name: string }
  | { kind: 'index'; owner: Expression; index: Expression }
  | { kind: 'slice'; owner: Expression; from?: Expression; to?: Expression }
  | { kind: 'call'; callee: Expression; values: Expression[]; named: [string, Expression][] }
  | { kind: 'each'; item: Expression; names: string[]; over: Expression; test?: Expression };

const TOKEN =
  /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\d_]*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\*\*|\/\/|[<>=!]=|\S/giu;
const NAME = /^[\p{L}_][\p{L}\d_]*$/u;
const KEYWORDS = new Set(['and', 'or', 'not', 'in', 'is', 'if', 'else', 'for', 'lambda', 'import']);
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in', 'is', 'not'];
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '\\': '\\', "'": "'", '"': '"' };

const LONGEST_EXPRESSION = 10_000;
const DEEPEST_EXPRESSION = 50;

export function isName(word: string): boolean {
  return NAME.test(word) && !KEYWORDS.has(word);
}

/** One method for each level of precedence, loosest first. */
class Parser {
  private readonly tokens: string[];
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    this.tokens = text.match(TOKEN) ?? [];
  }

  whole(): Expression {
    const expression = this.choice();
    if (this.at < this.tokens.length) throw this.unexpected();
    return expression;
  }

  private unexpected(): XacroError {
    const token = this.tokens[this.at];
    if (token === undefined) return new XacroError('the expression ends too soon');
    const hint = token === ',' ? '; write decimals with a point' : '';
    return new XacroError(`"${token}" is not expected here${hint}`);
  }

  private sees(...tokens: string[]): boolean {
    return tokens.includes(this.tokens[this.at]);
  }

  private take(...tokens: string[]): string | undefined {
    return this.sees(...tokens) ? this.tokens[this.at++] : undefined;
  }

  private expect(token: string): void {
    if (!this.take(token)) throw this.unexpected();
  }

  private name(): string {
    if (!isName(this.tokens[this.at] ?? '')) throw this.unexpected();
    return this.tokens[this.at++];
  }

  private nested(parse: () => Expression): Expression {
    if (++this.depth > DEEPEST_EXPRESSION) {
      throw new XacroError(`it is nested more than ${DEEPEST_EXPRESSION} deep, the limit`);
    }
    const expression = parse();
    this.depth--;
    return expression;
  }

  private chain(operators: string[], operand: () => Expression): Expression {
    let left = operand();
    while (this.sees(...operators)) {
      left = { kind: 'binary', operator: this.tokens[this.at++], left, right: operand() };
    }
    return left;
  }

  private choice(): Expression {
    return this.nested(() => {
      const yes = this.logic();
      if (!this.take('if')) return yes;
      const test = this.logic();
      this.expect('else');
      return { kind: 'choice', test, yes, no: this.choice() };
    });
  }

  private logic(): Expression {
    return this.chain(['or'], () => this.chain(['and'], () => this.negation()));
  }

  private negation(): Expression {
    if (!this.take('not')) return this.comparison();
    return { kind: 'unary', operator: 'not', operand: this.nested(() => this.negation()) };
  }

  private comparison(): Expression {
    const operands = [this.sum()];
    const operators: string[] = [];
    while (this.sees(...COMPARISONS)) {
      const operator = this.tokens[this.at++];
      if (operator === 'not') this.expect('in');
      if (operator === 'is') operators.push(this.take('not') ? 'is not' : 'is');
      else operators.push(operator === 'not' ? 'not in' : operator);
      operands.push(this.sum());
    }
    return operators.length > 0 ? { kind: 'comparison', operators, operands } : operands[0];
  }

  private sum(): Expression {
    return this.chain(['+', '-'], () => this.chain(['*', '/', '//', '%'], () => this.signed()));
  }

  private signed(): Expression {
    const operator = this.take('+', '-');
    if (operator) return { kind: 'unary', operator, operand: this.nested(() => this.signed()) };
    const left = this.suffixed();
    if (!this.take('**')) return left;
    return { kind: 'binary', operator: '**', left, right: this.nested(() => this.signed()) };
  }

  private suffixed(): Expression {
    let owner = this.atom();
    for (;;) {
      if (this.take('.')) owner = { kind: 'member', owner, name: this.name() };
      else if (this.take('[')) owner = this.subscript(owner);
      else if (this.take('(')) owner = this.call(owner);
      else return owner;
    }
  }

  private subscript(owner: Expression): Expression {
    const from = this.sees(':') ? undefined : this.choice();
    if (from && this.take(']')) return { kind: 'index', owner, index: from };
    this.expect(':');
    const to = this.sees(']') ? undefined : this.choice();
    this.expect(']');
    return { kind: 'slice', owner, from, to };
  }

  private call(callee: Expression): Expression {
    const values: Expression[] = [];
    const named: [string, Expression][] = [];
    while (!this.take(')')) {
      if (this.tokens[this.at + 1] === '=') {
        const name = this.name();
        this.expect('=');
        named.push([name, this.choice()]);
      } else {
        values.push(this.comprehension(this.choice()));
      }
      if (!this.sees(')')) this.expect(',');
    }
    return { kind: 'call', callee, values, named };
  }

  /** `item for names in over if test`, or else just `item`. */
  private comprehension(item: Expression): Expression {
    if (!this.take('for')) return item;
    const names = [this.name()];
    while (this.take(',')) names.push(this.name());
    this.expect('in');
    const over = this.nested(() => this.logic());
    const test = this.take('if') ? this.nested(() => this.logic()) : undefined;
    return { kind: 'each', item, names, over, test };
  }

  /** A tuple is read as a list. */
  private bracketed(closer: string): Expression {
    if (this.take(closer)) return { kind: 'list', items: [] };
    const first = this.choice();
    if (this.sees('for') || (closer === ')' && this.sees(')'))) {
      const alone = this.comprehension(first);
      this.expect(closer);
      return alone;
    }
    const items = [first];
    while (this.take(',') && !this.sees(closer)) items.push(this.choice());
    this.expect(closer);
    return { kind: 'list', items };
  }

  private atom(): Expression {
    if (this.take('(')) return this.bracketed(')');
    if (this.take('[')) return this.bracketed(']');
    // Python 2's u'text'.
    if (this.sees('u') && /^['"]/.test(this.tokens[this.at + 1] ?? '')) this.at++;
    const token = this.tokens[this.at] ?? '';
    if (!/^(\.?\d|['"][^])/.test(token)) return { kind: 'name', name: this.name() };
    this.at++;
    if (/^\d+$/.test(token)) return { kind: 'literal', value: toInteger(token) };
    if (/^[.\d]/.test(token)) return { kind: 'literal', value: Number(token) };
    const value = token.slice(1, -1).replace(/\\(.)/g, (whole, letter) => ESCAPES[letter] ?? whole);
    return { kind: 'literal', value };
  }
}

export function parseExpression(text: string): Expression {
  if (text.length > LONGEST_EXPRESSION) {
    throw new XacroError(`it is longer than ${LONGEST_EXPRESSION} characters, the limit`);
  }
  return new Parser(text).whole();
}
