// The page's end of the line to the physics worker.

import type { FromWorker, Pace, PhysicsCommands, Snapshot, ToWorker } from './protocol.ts';

type Answer<Name extends keyof PhysicsCommands> = Promise<
  Awaited<ReturnType<PhysicsCommands[Name]>>
>;

export class Physics {
  /** The newest of each, from the moment that `start` is answered. */
  snapshot!: Snapshot;
  pace!: Pace;
  /** Is given every snapshot, in order. */
  onSnapshot: (snapshot: Snapshot) => void = () => {};
  /** Is told if the worker itself breaks. */
  onCrash: (error: Error) => void = () => {};
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];

  constructor() {
    this.worker.addEventListener('message', ({ data }) => this.receive(data));
    this.worker.addEventListener('error', ({ message = 'its script did not load' }) =>
      this.onCrash(new Error(`the physics worker stopped: ${message}`)),
    );
  }

  call<Name extends keyof PhysicsCommands>(
    name: Name,
    ...[argument]: Parameters<PhysicsCommands[Name]>
  ): Answer<Name> {
    this.send({ type: 'call', name, argument });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromWorker): void {
    if (message.type === 'result') this.waiting.shift()?.resolve(message.value as never);
    else if (message.type === 'error') this.waiting.shift()?.reject(new Error(message.message));
    else {
      this.send({ type: 'received' });
      this.pace = message.pace;
      for (this.snapshot of message.snapshots) this.onSnapshot(this.snapshot);
    }
  }
}
