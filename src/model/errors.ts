/** Where something was written in a user's file. */
export interface Source {
  readonly file: string;
  /** From 1. Absent when the fault is the file as a whole. */
  readonly line?: number;
  /** The element as the user would recognise it, such as `<joint name="knee">`. */
  readonly element?: string;
}

/** `file:line: <element>: text`, the form of every error and warning about a file. */
export function located(source: Source, text: string): string {
  const place = source.line === undefined ? source.file : `${source.file}:${source.line}`;
  return source.element ? `${place}: ${source.element}: ${text}` : `${place}: ${text}`;
}

/** A fault in what the user gave us. Its message is complete, and is shown without a stack. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(cause: string, source?: Source) {
    super(source ? located(source, cause) : cause);
  }
}

/** The simulation left the range in which its results mean anything, and has stopped. */
export class DivergenceError extends Error {
  override readonly name = 'DivergenceError';
}
