// The car at rest, in the vehicle frame: where each bone is, and where dust settles.

import { MathUtils, Vector3, type Bone } from 'three';
import { compose, invert, toOuter } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { mean } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { weld } from '../../model/weld.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { BoneMount } from './batch.ts';
import { place } from './place.ts';
import type { Span } from './spans.ts';

/** In tyre radii: the heights on the body, and the distances from an axle, between which dust fades. */
const BODY_DUST = { thick: 0.7, none: 2.3 };
const TYRE_DUST = { none: 0.7, thick: 1.25 };

/** One for each link, then one for each span. */
export function mountsAtRest(
  model: Model,
  vehicle: Vehicle,
  linkBones: readonly Bone[],
  spans: readonly Span[],
): BoneMount[] {
  const inWorld = linkPoses(model.joints, model.nominal);
  const toVehicle = invert(compose(inWorld[0], vehicle.frame));
  const poses = inWorld.map((pose) => compose(toVehicle, pose));
  linkBones.forEach((bone, link) => place(bone, poses[link]));
  for (const span of spans) span.update(poses);

  const { bodyOfLink } = weld(model);
  const radius = mean(vehicle.wheels.map(({ tyre }) => tyre.radius));
  const onBody = ({ z }: Vector3): number =>
    radius > 0 ? 0.8 * (1 - MathUtils.smoothstep(z / radius, BODY_DUST.thick, BODY_DUST.none)) : 0;

  function dustOn(link: number): BoneMount['dustAt'] {
    const wheel = vehicle.wheels.find((one) => bodyOfLink[one.link] === bodyOfLink[link]);
    if (!wheel) return onBody;
    const centre = new Vector3(...toOuter(poses[wheel.link], wheel.centre));
    const axis = new Vector3(...rotate(poses[wheel.link].quaternion, wheel.axis));
    const offset = new Vector3();
    return (point) => {
      const reach = offset.subVectors(point, centre).cross(axis).length() / wheel.tyre.radius;
      return 0.06 + 0.45 * MathUtils.smoothstep(reach, TYRE_DUST.none, TYRE_DUST.thick);
    };
  }

  const mount = (bone: Bone, dustAt: BoneMount['dustAt']): BoneMount => {
    bone.updateMatrix();
    return { bone, rest: bone.matrix.clone(), dustAt };
  };
  return [
    ...linkBones.map((bone, link) => mount(bone, dustOn(link))),
    ...spans.map(({ bone }) => mount(bone, onBody)),
  ];
}
