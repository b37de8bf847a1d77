import {
  addFrom,
  addInto,
  copyFrom,
  copyInto,
  createVector,
  crossInto,
  multiplyInto,
  rotateInto,
  type PackedVector,
} from '../../math/packed.ts';
import { toOuter } from '../../math/pose.ts';
import { sub } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { Mechanism } from '../../model/weld.ts';
import { clearLoads, type Loads, type Motion } from '../engine.ts';

/** Carries loads from a model's bodies to those of its welded form, and motion back. */
export class Welds {
  private readonly welded: Mechanism;
  /** For each body: its centre of mass from that of the welded body, in that one's axes. */
  private readonly offsets: PackedVector[];
  private readonly rotations: Float64Array;
  private readonly arm = createVector();
  private readonly vector = createVector();

  constructor(model: Model, welded: Mechanism) {
    const { bodyOfLink, linkInBody } = welded;
    this.welded = welded;
    this.offsets = model.links.map((link, i) =>
      Float64Array.from(
        sub(toOuter(linkInBody[i], link.com), welded.model.links[bodyOfLink[i]].com),
      ),
    );
    this.rotations = Float64Array.from(linkInBody.flatMap((pose) => pose.quaternion));
  }

  /** Adds `loads` to `inner`, and clears them. */
  gather(loads: Loads, innerMotion: Motion, inner: Loads): void {
    const { arm, vector } = this;
    const { bodyOfLink, jointIndex } = this.welded;
    for (let link = 0; link < bodyOfLink.length; link++) {
      const body = bodyOfLink[link];
      copyFrom(vector, loads.force, link);
      addInto(inner.force, body, vector, 1);
      rotateInto(arm, innerMotion.rotation, body, this.offsets[link]);
      crossInto(vector, arm, vector);
      addFrom(vector, loads.torque, link, 1);
      addInto(inner.torque, body, vector, 1);
    }
    for (let joint = 0; joint < jointIndex.length; joint++) {
      if (jointIndex[joint] >= 0) inner.jointEffort[jointIndex[joint]] += loads.jointEffort[joint];
    }
    clearLoads(loads);
  }

  scatter(inner: Motion, motion: Motion): void {
    const { arm, vector } = this;
    const { bodyOfLink, jointIndex } = this.welded;
    for (let link = 0; link < bodyOfLink.length; link++) {
      const body = bodyOfLink[link];
      rotateInto(arm, inner.rotation, body, this.offsets[link]);
      copyInto(motion.position, link, arm);
      copyFrom(vector, inner.position, body);
      addInto(motion.position, link, vector, 1);
      multiplyInto(motion.rotation, link, inner.rotation, body, this.rotations, link);

      copyFrom(vector, inner.angularVelocity, body);
      copyInto(motion.angularVelocity, link, vector);
      crossInto(vector, vector, arm);
      addFrom(vector, inner.velocity, body, 1);
      copyInto(motion.velocity, link, vector);
    }
    for (let joint = 0; joint < jointIndex.length; joint++) {
      if (jointIndex[joint] < 0) continue;
      motion.jointPosition[joint] = inner.jointPosition[jointIndex[joint]];
      motion.jointVelocity[joint] = inner.jointVelocity[jointIndex[joint]];
    }
  }
}
