import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Pose } from '../math/pose.ts';

function hash(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes)).slice(0, 16);
}

export function hashText(text: string): string {
  return hash(utf8ToBytes(text));
}

/** 16 hexadecimal digits, which are the same only if every pose is, to the last bit. */
export function hashPoses(poses: readonly Pose[]): string {
  const values = poses.flatMap((pose) => [...pose.position, ...pose.quaternion]);
  return hash(new Uint8Array(Float64Array.from(values).buffer));
}
