/**
 * What has been worked out from one mechanism's geometry, for describing it again with other masses
 * and settings. Each result is kept until one of its other inputs changes.
 */
export class Memo {
  private readonly known = new Map<string, { inputs: readonly unknown[]; result: unknown }>();

  /** `inputs` are all that `work` depends on besides the geometry. They are compared by identity. */
  get<Result>(name: string, inputs: readonly unknown[], work: () => Result): Result {
    const last = this.known.get(name);
    const holds = last?.inputs.length === inputs.length;
    if (holds && inputs.every((input, i) => input === last.inputs[i])) return last.result as Result;
    const result = work();
    this.known.set(name, { inputs, result });
    return result;
  }

  /** One of its own, which is emptied when `inputs` change. */
  within(name: string, inputs: readonly unknown[]): Memo {
    return this.get(name, inputs, () => new Memo());
  }
}
