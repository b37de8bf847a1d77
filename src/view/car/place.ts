import type { Object3D } from 'three';
import type { Pose } from '../../math/pose.ts';

export function place(object: Object3D, { position, quaternion }: Pose): void {
  object.position.fromArray(position);
  object.quaternion.fromArray(quaternion);
}
