// Replaces `${expression}` and `$(command)` in the text of an attribute or an element.

import { XacroError, type Budget } from './budget.ts';
import { builtin, builtinNames } from './python/builtins.ts';
import { evaluate } from './python/evaluate.ts';
import { parseExpression, type Expression } from './python/syntax.ts';
import { fromLiteral, toText, type Namespace, type PythonValue } from './python/values.ts';

export interface Substitutions {
  /** Values for `$(arg NAME)`, which outrank the file's defaults. */
  readonly args?: ReadonlyMap<string, string>;
  /** Values for `$(env NAME)` and `$(optenv NAME)`. */
  readonly env?: ReadonlyMap<string, string>;
}

/** An escaped opening, an expression, a command, or an opening that nothing closes. */
const PIECE = /\$(\$+[{(])|\$\{([^}]*)\}|\$\(([^)]*)\)|\$([{(])|\$+|[^$]+/g;

export class MissingArgument extends XacroError {}

/** An error that already quotes the expression at fault. */
class QuotedError extends XacroError {}

export class TextExpander {
  /** The arguments that the file declared or asked for. */
  readonly knownArgs = new Set<string>();
  private readonly args: Map<string, string>;
  private readonly env: ReadonlyMap<string, string>;
  private readonly budget: Budget;
  private readonly builtins: Map<string, PythonValue>;
  private readonly parsed = new Map<string, Expression>();

  constructor(budget: Budget, { args, env }: Substitutions, warn: (text: string) => void) {
    this.budget = budget;
    this.args = new Map(args);
    this.env = env ?? new Map();
    const text = (value: PythonValue): string => toText(value, budget);
    const say = (act: (message: string) => void): PythonValue =>
      builtin(0, 100, (...values) => {
        act(values.map(text).join(' '));
        return '';
      });
    this.builtins = builtinNames(budget, {
      arg: builtin(1, 1, (name) => this.arg(text(name))),
      tokenize: builtin(1, 1, (words) => text(words).split(/[,; ]/).filter(Boolean)),
      dotify: builtin(1, 1, (dictionary) => dictionary),
      message: say(() => {}),
      print_location: say(() => {}),
      warning: say(warn),
      error: say(warn),
      fatal: say((message) => {
        throw new QuotedError(message);
      }),
      load_yaml: say(() => {
        throw new XacroError("YAML is not read; expand this file with ROS's xacro first");
      }),
    });
  }

  declareArg(name: string, fallback: () => string | undefined): void {
    this.knownArgs.add(name);
    const value = this.args.get(name) ?? fallback();
    if (value !== undefined) this.args.set(name, value);
  }

  /** A text that is one expression and nothing else keeps that expression's type. */
  value(text: string, scope: Namespace): PythonValue {
    this.budget.spendOnText(text.length);
    if (!text.includes('$')) return text;
    const pieces: PythonValue[] = [];
    for (const [whole, escaped, expression, command, unclosed] of text.matchAll(PIECE)) {
      if (unclosed) throw new XacroError(`$${unclosed} is not closed in "${shortened(text)}"`);
      if (expression !== undefined) pieces.push(this.expression(expression, scope));
      else if (command !== undefined) pieces.push(this.command(this.text(command, scope), scope));
      else pieces.push(escaped ?? whole);
    }
    if (pieces.length === 1) return pieces[0];
    return pieces.map((piece) => toText(piece, this.budget)).join('');
  }

  text(text: string, scope: Namespace): string {
    const value = this.budget.nested(() => this.value(text, scope));
    return toText(value, this.budget);
  }

  private expression(written: string, scope: Namespace): PythonValue {
    const get = (name: string): PythonValue | undefined => {
      const own = scope.get(name);
      return own === undefined ? this.builtins.get(name) : own;
    };
    try {
      const source = this.text(written, scope);
      if (!this.parsed.has(source)) {
        this.budget.spend(4 * source.length);
        this.parsed.set(source, parseExpression(source));
      }
      return evaluate(this.parsed.get(source)!, { get }, this.budget);
    } catch (error) {
      if (!(error instanceof XacroError) || error instanceof QuotedError) throw error;
      throw new QuotedError(`in \${${shortened(written)}}: ${error.message}`);
    }
  }

  private arg(name: string): string {
    this.knownArgs.add(name);
    const value = this.args.get(name);
    if (value !== undefined) return value;
    throw new MissingArgument(`the argument ${name} has no value; give --arg ${name}=VALUE`);
  }

  private command(line: string, scope: Namespace): string {
    const [command, name, ...rest] = line.trim().split(/\s+/);
    if (command === 'eval') {
      // Here the arguments are names too.
      const get = (key: string): PythonValue | undefined =>
        this.args.has(key) ? fromLiteral(this.arg(key)) : scope.get(key);
      return toText(this.expression(line.trim().slice(command.length), { get }), this.budget);
    }
    if (!['arg', 'find', 'env', 'optenv'].includes(command)) {
      throw new XacroError(`$(${shortened(line)}) is none of arg, find, env, optenv and eval`);
    }
    if (name === undefined || (rest.length > 0 && command !== 'optenv')) {
      throw new XacroError(`$(${shortened(line)}) needs one name`);
    }
    if (command === 'arg') return this.arg(name);
    // Looked for only when a file in it is read, so an absent package that no one needs is no fault.
    if (command === 'find') return `package://${name}`;
    const value = this.env.get(name) ?? (command === 'optenv' ? rest.join(' ') : undefined);
    if (value === undefined) throw new XacroError(`the environment variable ${name} is not set`);
    return value;
  }
}

function shortened(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > 80 ? `${line.slice(0, 80)}...` : line;
}
