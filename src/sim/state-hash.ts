import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Pose } from '../math/pose.ts';
import type { Model } from '../model/model.ts';

function hash(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes)).slice(0, 16);
}

export function hashText(text: string): string {
  return hash(utf8ToBytes(text));
}

export function millimetres(position: readonly number[]): number[] {
  return position.map((part) => Math.round(1000 * part));
}

/** Stored files hold it. It stays the same when a car is merely tuned. */
export function hashMechanism(model: Model): string {
  const joints = model.joints.map(({ name, type, parent, origin }) => {
    return [name, type, parent, millimetres(origin.position)];
  });
  return hashText(JSON.stringify([joints, model.closures.length]));
}

/** 16 hexadecimal digits, which are the same only if the state and every pose are, to the last bit. */
export function hashState(state: Float64Array, poses: readonly Pose[]): string {
  const values = [...state, ...poses.flatMap((pose) => [...pose.position, ...pose.quaternion])];
  // The sign of a zero bears on nothing, and depends on which figures the code holds as constants.
  return hash(new Uint8Array(Float64Array.from(values, (value) => value + 0).buffer));
}
