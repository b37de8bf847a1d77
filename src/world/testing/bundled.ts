import { readFileSync } from 'node:fs';

export function bundledCircuitBytes(): Uint8Array {
  return new Uint8Array(readFileSync(new URL('../../../rsc/circuit/circuit.bin', import.meta.url)));
}
