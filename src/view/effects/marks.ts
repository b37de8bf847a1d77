// Tyre marks: strips laid on the ground, with a tread print that smears as the tyre slides.

import { DoubleSide, Mesh } from 'three';
import type { Ground } from '../../world/ground.ts';
import { glsl } from '../land/daylight.ts';
import { createOutdoorMaterial } from '../land/material.ts';
import type { TyreContact } from './contact.ts';
import { createRing } from './ring.ts';

/** Pieces in all: with four tyres, about 500 m of driving. */
const PIECES = 8000;
/** m. Pieces are short enough to follow a washboard, and a longer leap than this is no drive. */
const PIECE = 0.25;
const LONGEST_LEAP = 6;
/** m over the ground, which is drawn a few mm from its true height. */
const LIFT = 0.008;

const VERTEX = /* glsl */ `
  // The four corners. Their w: m along the strip at the start and end, darkness, and smear.
  attribute vec4 startLeft, endLeft, startRight, endRight;
  // m along, -1 to 1 across, darkness and smear.
  varying vec4 vMark;
  vec3 place() {
    float along = 0.5 + 0.5 * position.x;
    vec4 left = mix(startLeft, endLeft, along);
    vec3 at = position.y > 0.0 ? left.xyz : mix(startRight.xyz, endRight.xyz, along);
    vMark = vec4(left.w, position.y, startRight.w, endRight.w);
    // Drawn towards the camera, since the ground grows coarser with distance.
    return mix(at, cameraPosition, 0.004);
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec4 vMark;
  // m from one row of knobs to the next.
  const float PITCH = 0.1;
  vec4 paint() {
    float across = abs(vMark.y);
    float rows = vMark.x / PITCH;
    float stagger = 0.5 * step(0.0, vMark.y) + 0.5 * step(0.5, across) + 0.4 * across;
    float knob = smoothstep(-0.3, 0.3, sin(PI2 * (rows + stagger)));
    float groove = smoothstep(0.1, 0.5, abs(sin(PI2 * across)));
    float blur = max(vMark.w, smoothstep(0.2, 0.6, fwidth(rows)));
    float print = mix(0.3 + 0.9 * knob * groove, 0.65 + 0.2 * groove, blur);
    return vec4(${glsl('#3a2f27')}, vMark.z * print * smoothstep(1.0, 0.8, across));
  }
`;

/** Where a strip has got to. It has no edges until it has a direction. */
interface End {
  readonly x: number;
  readonly y: number;
  /** m along the strip. */
  readonly run: number;
  readonly edges?: readonly [left: number[], right: number[]];
}

export interface Marks {
  readonly mesh: Mesh;
  /** Carries a tyre's strip on to its contact, or ends it if there is none. */
  extend(tyre: number, contact: TyreContact | undefined): void;
  clear(): void;
}

function darknessOf({ soil, sliding }: TyreContact): number {
  return 0.85 * soil.marks * (soil.rolledMarks + (1 - soil.rolledMarks) * sliding);
}

/** `widths` has each tyre's, in m. */
export function createMarks(widths: readonly number[], ground: Ground): Marks {
  const ring = createRing(PIECES, ['startLeft', 'endLeft', 'startRight', 'endRight']);
  const material = createOutdoorMaterial({ vertex: VERTEX, fragment: FRAGMENT, uniforms: {} });
  material.transparent = true;
  material.depthWrite = false;
  material.side = DoubleSide;
  material.forceSinglePass = true;
  const mesh = new Mesh(ring.geometry, material);
  mesh.name = 'tyre marks';
  mesh.frustumCulled = false;
  // Under the dust.
  mesh.renderOrder = -1;
  const ends: (End | undefined)[] = [];

  function extend(tyre: number, contact: TyreContact | undefined): void {
    let end = ends[tyre];
    const darkness = contact ? darknessOf(contact) : 0;
    if (!contact || darkness === 0) {
      ends[tyre] = undefined;
      return;
    }
    const [x, y, z] = contact.point;
    const leap = end ? Math.hypot(x - end.x, y - end.y) : Infinity;
    if (!end || leap > LONGEST_LEAP) {
      ends[tyre] = { x, y, run: 0 };
      return;
    }
    const [aheadX, aheadY] = [(x - end.x) / leap, (y - end.y) / leap];
    const edge = (middleX: number, middleY: number, side: number): number[] => {
      const edgeX = middleX - (side * aheadY * widths[tyre]) / 2;
      const edgeY = middleY + (side * aheadX * widths[tyre]) / 2;
      return [edgeX, edgeY, ground.height(edgeX, edgeY, z) + LIFT];
    };
    for (let pieces = Math.floor(leap / PIECE); pieces > 0; pieces--) {
      const [left, right] = end.edges ?? [edge(end.x, end.y, 1), edge(end.x, end.y, -1)];
      const nextX: number = end.x + PIECE * aheadX;
      const nextY: number = end.y + PIECE * aheadY;
      const edges = [edge(nextX, nextY, 1), edge(nextX, nextY, -1)] as const;
      const run: number = end.run + PIECE;
      ring.add([
        ...left,
        end.run,
        ...edges[0],
        run,
        ...right,
        darkness,
        ...edges[1],
        contact.sliding,
      ]);
      end = { x: nextX, y: nextY, run, edges };
    }
    ends[tyre] = end;
  }

  return {
    mesh,
    extend,
    clear() {
      ring.clear();
      ends.length = 0;
    },
  };
}
