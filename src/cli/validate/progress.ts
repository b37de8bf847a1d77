interface Output {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

/** ms between lines about unfinished work, where a line cannot be redrawn. */
const LOG_INTERVAL = 5000;
const ERASE_LINE = '\r\x1b[K';

/** Shows what is running: on one live line in a terminal, and now and then in a log. */
export class CheckProgress {
  private readonly output: Output;
  private readonly total: number;
  private finished = 0;
  private lastLogged = -Infinity;
  private readonly running = new Map<string, { stage: string; started: number }>();

  constructor(output: Output, total: number) {
    this.output = output;
    this.total = total;
  }

  update(task: string, stage: string): void {
    const now = performance.now();
    this.running.set(task, { stage, started: this.running.get(task)?.started ?? now });
    if (this.output.isTTY) {
      this.redraw();
    } else if (now - this.lastLogged >= LOG_INTERVAL) {
      this.lastLogged = now;
      this.output.write(`${this.status()}\n`);
    }
  }

  finish(task: string, outcome: string): void {
    const now = performance.now();
    const seconds = (now - (this.running.get(task)?.started ?? now)) / 1000;
    this.running.delete(task);
    this.finished++;
    this.clear();
    this.output.write(`${this.count()} ${task} ${outcome} in ${seconds.toFixed(1)} s\n`);
    if (this.output.isTTY) this.redraw();
  }

  clear(): void {
    if (this.output.isTTY) this.output.write(ERASE_LINE);
  }

  private count(): string {
    return `[${this.finished}/${this.total}]`;
  }

  private status(): string {
    const stages = [...this.running].map(([task, { stage }]) => `${task}: ${stage}`);
    return `${this.count()} ${stages.join('; ')}`;
  }

  /** A line that wrapped could not be erased, so it is cut to the terminal's width. */
  private redraw(): void {
    this.output.write(ERASE_LINE + this.status().slice(0, (this.output.columns || 80) - 1));
  }
}
