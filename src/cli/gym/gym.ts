// Serves a training environment on standard input and output, until the input ends. A client that
// dies closes the pipe, so this process never outlives it.

import { urdfPath } from '../../disk/paths.ts';
import { InputError } from '../../model/errors.ts';
import { packCar } from '../../sim/history/packed-car.ts';
import { GymHost, HEADER_BYTES } from '../../training/protocol.ts';
import { FILES_ON_DISK, loadRobot } from '../../disk/files.ts';

export interface GymOptions {
  readonly urdf?: string;
}

/** Bytes; a step of the largest batch takes a tenth of it. */
const LARGEST_REQUEST = 1_000_000;

const NOT_A_CLIENT = 'gym talks to a program, such as the Python client; see docs/training.md';

export async function gymCommand({ urdf }: GymOptions): Promise<void> {
  if (process.stdin.isTTY) throw new InputError(NOT_A_CLIENT);
  const { model, urdfText } = loadRobot(urdf);
  const host = new GymHost(model, () => packCar(urdfText, urdf ?? urdfPath(), FILES_ON_DISK));
  let pending = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + pending.readUInt32LE(0);
      if (end > LARGEST_REQUEST) throw new InputError(`this is no request: ${NOT_A_CLIENT}`);
      if (pending.length < end) break;
      process.stdout.write(await host.answer(pending[4], pending.subarray(HEADER_BYTES, end)));
      pending = pending.subarray(end);
    }
  }
  if (pending.length > 0) throw new InputError('the client left in the middle of a request');
}
