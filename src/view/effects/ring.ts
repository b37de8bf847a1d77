// A fixed number of quads, each with its own numbers, of which the newest replaces the oldest.

import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  PlaneGeometry,
} from 'three';

export interface Ring {
  /** Its `position` runs from −1 to 1 in x and y. */
  readonly geometry: InstancedBufferGeometry;
  /** Four numbers for each attribute, in order. */
  add(values: readonly number[]): void;
  clear(): void;
}

/** Each name becomes a vec4 attribute. */
export function createRing(capacity: number, names: readonly string[]): Ring {
  const stride = 4 * names.length;
  const buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
  buffer.setUsage(DynamicDrawUsage);
  const quad = new PlaneGeometry(2, 2);
  const geometry = new InstancedBufferGeometry().setIndex(quad.index);
  geometry.setAttribute('position', quad.attributes.position);
  for (const [i, name] of names.entries()) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i));
  }
  geometry.instanceCount = 0;
  let added = 0;
  return {
    geometry,
    add(values) {
      const start = (added++ % capacity) * stride;
      buffer.array.set(values, start);
      geometry.instanceCount = Math.min(added, capacity);
      // Only what is new is sent. The renderer empties this list when it has done so.
      const last = buffer.updateRanges.at(-1);
      if (last && last.start + last.count === start) last.count += stride;
      else if (!last || last.count < capacity * stride) buffer.addUpdateRange(start, stride);
      buffer.needsUpdate = true;
    },
    clear() {
      added = 0;
      geometry.instanceCount = 0;
    },
  };
}
