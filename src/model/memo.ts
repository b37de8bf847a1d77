interface Known {
  readonly inputs: readonly unknown[];
  readonly result: unknown;
}

/**
 * What has been worked out from one mechanism's geometry, for describing it again with other masses
 * and settings. Each result is kept until one of its other inputs changes.
 */
export class Memo {
  private readonly known = new Map<string, Known[]>();

  /**
   * `inputs` are all that `work` depends on besides the geometry, and are compared by identity.
   * `index` tells results of one name apart, such as those of each link.
   */
  get<Result>(name: string, inputs: readonly unknown[], work: () => Result, index = 0): Result {
    const all = this.known.get(name) ?? [];
    const last = all[index];
    let holds = last?.inputs.length === inputs.length;
    for (let i = 0; holds && i < inputs.length; i++) holds = inputs[i] === last.inputs[i];
    if (!holds) all[index] = { inputs, result: work() };
    if (!last) this.known.set(name, all);
    return all[index].result as Result;
  }

  /** One of its own, which is emptied when `inputs` change. */
  within(name: string, inputs: readonly unknown[]): Memo {
    return this.get(name, inputs, () => new Memo());
  }
}

/** `work`, done once for each object that it is given first. Further arguments count only then. */
export function cached<Key extends object, Rest extends unknown[], Result>(
  work: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const known = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, work(key, ...rest));
    return known.get(key)!;
  };
}
