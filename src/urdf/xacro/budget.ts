// What one expansion may cost. docs/xacro.md states these limits.

/** A fault whose place the expander adds. */
export class XacroError extends Error {}

export const LIMITS = {
  /** Elements, macro calls, includes, properties and operators inside one another. */
  depth: 600,
  /** Elements written. */
  elements: 50_000,
  /** A step is an item of a list, a few characters of text, or part of an operation. */
  steps: 3_000_000,
  /** Of all included files together, each counted once. */
  includedBytes: 2_000_000,
} as const;

const CHARACTERS_PER_STEP = 4;
const STEPS_PER_OPERATION = 4;

export class Budget {
  private depth = 0;
  private steps = 0;
  private elements = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > LIMITS.steps) {
      throw new XacroError(`the expansion takes more than ${LIMITS.steps} steps, the limit`);
    }
  }

  spendOnText(characters: number): void {
    this.spend(1 + characters / CHARACTERS_PER_STEP);
  }

  countElement(): void {
    if (++this.elements > LIMITS.elements) {
      throw new XacroError(`the expansion has more than ${LIMITS.elements} elements, the limit`);
    }
  }

  nested<Result>(work: () => Result): Result {
    if (this.depth >= LIMITS.depth) {
      throw new XacroError(
        `the expansion is nested more than ${LIMITS.depth} deep, the limit; does a macro or a file use itself?`,
      );
    }
    this.spend(STEPS_PER_OPERATION);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }
}
