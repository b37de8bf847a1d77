// Shapes for coachwork and castings, and ways to repeat them.

import type { Mesh, Triangle } from '../../formats/mesh.ts';
import { fromAxisAngle } from '../../math/quat.ts';
import { sum } from '../../math/scalar.ts';
import { add, addScaled, cross, distance, dot, lerp, normalize, sub } from '../../math/vec3.ts';
import { scale, UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import { onSide } from '../frames.ts';
import { anglesRound, lathe, loft, placed, type Point2 } from './shapes.ts';

export function warped(mesh: Mesh, move: (point: Vec3) => Vec3): Mesh {
  return mesh.map(([a, b, c]) => [move(a), move(b), move(c)]);
}

export function scaled(mesh: Mesh, factor: number): Mesh {
  return warped(mesh, (point) => scale(point, factor));
}

function reversed(mesh: Mesh): Mesh {
  return mesh.map(([a, b, c]) => [a, c, b]);
}

/** A mesh of the left side, and its mirror image. */
export function bothSides(mesh: Mesh): Mesh {
  return [...mesh, ...reversed(warped(mesh, (point) => onSide(point, -1)))];
}

/** `count` copies, evenly round the z axis. */
export function repeatedRound(mesh: Mesh, count: number): Mesh {
  return anglesRound(count).flatMap((angle) =>
    placed(mesh, { position: ZERO, quaternion: fromAxisAngle(UNIT_Z, angle) }),
  );
}

/** The mesh, turned inside out if most of it faces `inside`. */
export function facingAway(mesh: Mesh, inside: Vec3): Mesh {
  const facing = mesh.map(([a, b, c]) => dot(sub(a, inside), cross(sub(b, a), sub(c, a))));
  return sum(facing) < 0 ? reversed(mesh) : mesh;
}

/** A closed solid through convex `rings`, whichever way round they run. */
export function solidThrough(rings: readonly (readonly Vec3[])[]): Mesh {
  return facingAway(loft(rings), rings[0][0]);
}

/** A flat, convex outline, made `thickness` deep about its plane. */
export function plate(outline: readonly Vec3[], thickness: number): Mesh {
  const normal = normalize(cross(sub(outline[1], outline[0]), sub(outline[2], outline[0])));
  const face = (offset: number): Vec3[] => outline.map((p) => addScaled(p, normal, offset));
  return solidThrough([face(-thickness / 2), face(thickness / 2)]);
}

/** A box with its edges cut off. `bevel` is a share of its least size. */
export function block(centre: Vec3, size: Vec3, bevel: number = 0.2): Mesh {
  const cut = bevel * Math.min(...size);
  const ring = (inset: number, z: number): Vec3[] => {
    const [x, y] = [size[0] / 2 - inset, size[1] / 2 - inset];
    const half: Point2[] = [
      [x, cut - y],
      [x, y - cut],
      [x - cut, y],
      [cut - x, y],
    ];
    return [1, -1].flatMap((sign) => half.map(([u, v]) => add(centre, [sign * u, sign * v, z])));
  };
  const top = size[2] / 2;
  return loft([ring(cut, -top), ring(0, cut - top), ring(0, top - cut), ring(cut, top)]);
}

export function ellipsoid(centre: Vec3, radii: Vec3, bands: number = 6): Mesh {
  const profile = Array.from({ length: bands + 1 }, (_, i): Point2 => {
    const angle = (Math.PI * i) / bands;
    return [Math.sin(angle), -Math.cos(angle)];
  });
  return warped(lathe(profile, 2 * bands), ([x, y, z]) =>
    add(centre, [x * radii[0], y * radii[1], z * radii[2]]),
  );
}

/** A flat ring about the z axis, between two radii and two heights. */
export function washer([inner, outer]: Point2, [low, high]: Point2, sides: number): Mesh {
  return lathe(
    [
      [outer, low],
      [outer, high],
      [inner, high],
      [inner, low],
      [outer, low],
    ],
    sides,
  );
}

/** The path with each corner rounded off, from `reach` (m) before it to as far after. */
export function bent(path: readonly Vec3[], reach: number): Vec3[] {
  return path.flatMap((corner, i) => {
    if (i === 0 || i === path.length - 1) return [corner];
    const [from, to] = [path[i - 1], path[i + 1]].map((end) =>
      lerp(corner, end, Math.min(reach / distance(corner, end), 0.45)),
    );
    return [0, 1 / 3, 2 / 3, 1].map((t) => lerp(lerp(from, corner, t), lerp(corner, to, t), t));
  });
}

export interface Shell {
  /** The outer face: one strip between each two neighbouring points of the sections. */
  readonly strips: readonly Mesh[];
  /** The inner face. */
  readonly lining: Mesh;
}

/** m */
const SHELL_THICKNESS = 0.008;

/** A thin panel through open `sections` of equally many points, which curves round `inside`. */
export function shell(sections: readonly (readonly Vec3[])[], inside: Vec3): Shell {
  const raw = sections[0].slice(1).map((_, i) =>
    sections.slice(1).flatMap((far, s): Triangle[] => {
      const near = sections[s];
      return [
        [near[i], near[i + 1], far[i + 1]],
        [near[i], far[i + 1], far[i]],
      ];
    }),
  );
  const whole = raw.flat();
  const outer = facingAway(whole, inside);
  const inward = (point: Vec3): Vec3 =>
    addScaled(point, normalize(sub(inside, point)), SHELL_THICKNESS);
  return {
    strips: outer === whole ? raw : raw.map(reversed),
    lining: reversed(warped(outer, inward)),
  };
}
