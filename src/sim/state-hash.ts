import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Pose } from '../math/pose.ts';

/** 16 hexadecimal digits, which are the same only if every pose is, to the last bit. */
export function hashPoses(poses: readonly Pose[]): string {
  const values = poses.flatMap((pose) => [...pose.position, ...pose.quaternion]);
  return bytesToHex(sha256(new Uint8Array(Float64Array.from(values).buffer))).slice(0, 16);
}
