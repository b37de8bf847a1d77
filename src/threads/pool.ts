// Threads that take jobs in turn: the one pool of sweeps, validation and rollouts.

import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import { InputError } from '../model/errors.ts';

/** An `InputError` goes as its message, since an error loses its class between threads. */
type Message<Result> = { note: string } | { result: Result } | { inputError: string };

interface Task<Job, Result> {
  readonly jobFor: (thread: object) => Job;
  readonly onNote?: (note: string) => void;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/** Each thread starts when it is first needed. One that is idle does not keep the process alive. */
export class ThreadPool<Job, Result> {
  private readonly start: () => Worker;
  private readonly size: number;
  /** Every living thread, with the task that it has. */
  private readonly threads = new Map<Worker, Task<Job, Result> | undefined>();
  private readonly waiting: Task<Job, Result>[] = [];

  /** The `script` must call `serve`. */
  constructor(script: URL, size: number, options?: WorkerOptions) {
    // Imported from text, since a file is refused by threads of `node --input-type`.
    const text = `import(${JSON.stringify(script.href)})`;
    this.start = () => new Worker(text, { ...options, eval: true });
    this.size = size;
  }

  /**
   * `jobFor` is called once a thread is free, with a key that stands for it. A job that brings its
   * thread down fails alone, and the next gets a new thread.
   */
  run(jobFor: (thread: object) => Job, onNote?: (note: string) => void): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ jobFor, onNote, resolve, reject });
      this.handOut();
    });
  }

  /** Jobs that are not finished fail. */
  async close(): Promise<void> {
    const threads = [...this.threads];
    this.threads.clear();
    const closed = new Error('the threads were stopped before their work was done');
    for (const task of [...threads.map(([, own]) => own), ...this.waiting.splice(0)]) {
      task?.reject(closed);
    }
    await Promise.all(threads.map(([worker]) => worker.terminate()));
  }

  private handOut(): void {
    const { threads, waiting } = this;
    while (waiting.length > 0) {
      const idle = [...threads.keys()].find((worker) => !threads.get(worker));
      if (!idle && threads.size >= this.size) return;
      const task = waiting.shift()!;
      try {
        const worker = idle ?? this.addThread();
        worker.postMessage(task.jobFor(worker));
        threads.set(worker, task);
        worker.ref();
      } catch (error) {
        task.reject(error);
      }
    }
  }

  private addThread(): Worker {
    const { threads } = this;
    const worker = this.start();
    const fail = (error: unknown): void => {
      threads.get(worker)?.reject(error);
      threads.delete(worker);
      this.handOut();
    };
    worker.on('error', fail).on('exit', (code) => fail(new Error(`a thread ended with ${code}`)));
    worker.on('message', (message: Message<Result>) => {
      const task = threads.get(worker);
      if (!task) return;
      if ('note' in message) return task.onNote?.(message.note);
      threads.set(worker, undefined);
      worker.unref();
      if ('result' in message) task.resolve(message.result);
      else task.reject(new InputError(message.inputError));
      this.handOut();
    });
    threads.set(worker, undefined);
    worker.unref();
    return worker;
  }
}

/** In a thread of a pool: answers each job. `note` tells how far it has got. */
export function serve<Job, Result>(
  work: (job: Job, note: (text: string) => void) => Promise<Result>,
): void {
  const send = (message: Message<Result>): void => parentPort?.postMessage(message);
  parentPort?.on('message', async (job: Job) => {
    try {
      send({ result: await work(job, (note) => send({ note })) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      send({ inputError: error.message });
    }
  });
}
