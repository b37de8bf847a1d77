// Whether loops come near a pose in which they no longer decide how their links move.

import { SingularValueDecomposition } from 'ml-matrix';
import { InputError } from '../model/errors.ts';
import type { Configuration, Model } from '../model/model.ts';
import { assemble } from './assemble.ts';
import { closureRows, findFreedoms, postureAt, RANK_TOLERANCE } from './freedoms.ts';

/** Poses that are looked at on each side of the nominal one. */
const POSES = 6;

/** Of its largest value on the way. A singular value that passes through zero shows as less. */
const SINGULAR_SHARE = 0.2;

/** Whether a row of the loops is lost, or nearly, somewhere between a joint's two limits. */
export function nearsSingularPose(model: Model, joint: number): boolean {
  const freedoms = findFreedoms(model);
  const singularValues = (pose: Configuration): number[] => {
    const posture = postureAt(freedoms, pose);
    const rows = model.closures.flatMap((closure) => closureRows(posture, closure));
    return new SingularValueDecomposition(rows, { autoTranspose: true }).diagonal;
  };
  const seen = [singularValues(model.nominal)];
  const start = model.nominal.coordinates[joint] as number;
  for (const end of [model.joints[joint].lower, model.joints[joint].upper]) {
    let pose = model.nominal;
    for (let i = 1; i <= POSES; i++) {
      try {
        pose = assemble(model, new Map([[joint, start + ((end - start) * i) / POSES]]), pose);
      } catch (error) {
        // The loop locks before the limit, and where it goes from there is not known.
        if (error instanceof InputError) return true;
        throw error;
      }
      seen.push(singularValues(pose));
    }
  }
  return seen[0].some((_, rank) => {
    const values = seen.map((all) => all[rank]);
    const largest = Math.max(...values);
    return largest > RANK_TOLERANCE && Math.min(...values) < SINGULAR_SHARE * largest;
  });
}
