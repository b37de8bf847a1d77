// Which square chunks of ground to draw. They are the leaves of a quadtree that is finest at the
// camera, and all have the same mesh. Towards the end of its reach a chunk's odd vertices slide
// onto its even ones, so it has become its parent's mesh by the time that it meets a larger chunk.

import { Box3, type Frustum } from 'three';

/** m, the side of the smallest chunks. */
const SMALLEST = 2;
/** A chunk serves out to this many of its own sides from the camera. */
export const REACH = 4.5;
/**
 * The share of its reach at which a chunk starts to slide. A smaller neighbour can lie up to
 * REACH / 2 + √2 sides away, and no vertex that near may have moved.
 */
export const SLIDE_FROM = 0.82;
/** Samples along each side, to find a chunk's heights; and the slope allowed for between them. */
const SAMPLES = 4;
const STEEPEST = 0.8;

export interface Chunk {
  /** m, the south-west corner and the side. */
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

/** The camera in plan, and its height over the ground, in m. */
export interface Eye {
  readonly x: number;
  readonly y: number;
  readonly altitude: number;
}

interface Node extends Chunk {
  readonly bounds: Box3;
  children?: Node[];
}

type Height = (x: number, y: number) => number;

function createNode(x: number, y: number, size: number, height: Height): Node {
  const bounds = new Box3();
  bounds.min.set(x, y, Infinity);
  bounds.max.set(x + size, y + size, -Infinity);
  const step = size / SAMPLES;
  for (let row = 0; row <= SAMPLES; row++) {
    for (let column = 0; column <= SAMPLES; column++) {
      const z = height(x + column * step, y + row * step);
      bounds.min.z = Math.min(bounds.min.z, z - STEEPEST * step);
      bounds.max.z = Math.max(bounds.max.z, z + STEEPEST * step);
    }
  }
  return { x, y, size, bounds };
}

/** m from the eye to the nearest point of a square. */
export function distanceTo({ x, y, size }: Chunk, eye: Eye): number {
  const east = Math.max(x - eye.x, 0, eye.x - x - size);
  const north = Math.max(y - eye.y, 0, eye.y - y - size);
  return Math.sqrt(east * east + north * north + eye.altitude * eye.altitude);
}

/** The chunks in view, nearest first. */
export type ChunkPicker = (eye: Eye, frustum: Pick<Frustum, 'intersectsBox'>) => Chunk[];

/** Over a square centred on the origin, whose side in m is a power of two. */
export function createChunkPicker(side: number, height: Height): ChunkPicker {
  const root = createNode(-side / 2, -side / 2, side, height);
  return (eye, frustum) => {
    const chunks: Chunk[] = [];
    const visit = (node: Node): void => {
      if (!frustum.intersectsBox(node.bounds)) return;
      const half = node.size / 2;
      if (half < SMALLEST || distanceTo(node, eye) >= REACH * half) {
        chunks.push(node);
        return;
      }
      node.children ??= [0, 1, 2, 3].map((i) =>
        createNode(node.x + half * (i & 1), node.y + half * (i >> 1), half, height),
      );
      const nearest = Number(eye.x > node.x + half) + 2 * Number(eye.y > node.y + half);
      for (let i = 0; i < 4; i++) visit(node.children[i ^ nearest]);
    };
    visit(root);
    return chunks;
  };
}
