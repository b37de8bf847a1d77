// Parts that reach from one link to another without being links: drive shafts, gaiters.

import { Bone, Quaternion, Vector3 } from 'three';
import { compose, toInner, toOuter, type Pose } from '../../math/pose.ts';
import { length, type Vec3 } from '../../math/vec3.ts';
import { place } from './place.ts';

export interface SpanLayout {
  /** The link that holds the near end, and the visual's frame in it. */
  readonly link: number;
  readonly origin: Pose;
  /** The link that holds the far end, and that end in it, m. */
  readonly farLink: number;
  readonly farPoint: Vec3;
}

const ALONG = new Vector3(0, 0, 1);

/** A frame whose z axis is swung and stretched to follow the far end. */
export class Span {
  readonly bone = new Bone();
  /** m, at which the visual has its own size. */
  readonly restLength: number;
  private readonly layout: SpanLayout;

  constructor(layout: SpanLayout, nominal: readonly Pose[]) {
    this.layout = layout;
    this.restLength = length(this.measure(nominal).reach);
  }

  private measure(links: readonly Pose[]): { frame: Pose; reach: Vec3 } {
    const { link, origin, farLink, farPoint } = this.layout;
    const frame = compose(links[link], origin);
    return { frame, reach: toInner(frame, toOuter(links[farLink], farPoint)) };
  }

  update(links: readonly Pose[]): void {
    const { frame, reach } = this.measure(links);
    const swing = new Quaternion().setFromUnitVectors(ALONG, new Vector3(...reach).normalize());
    place(this.bone, frame);
    this.bone.quaternion.multiply(swing);
    this.bone.scale.z = length(reach) / this.restLength;
  }
}
