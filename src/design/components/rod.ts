import type { Mesh } from '../../formats/mesh.ts';
import { distance, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import { meshVisual, type Assembly, type Mount } from '../assembly.ts';
import type { DesignCorner } from '../corner.ts';
import { frameAlong } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import { scaled } from '../mesh/forms.ts';
import { ball, stepped } from '../mesh/shapes.ts';

interface Rod {
  /** Without the corner's prefix. */
  readonly name: string;
  readonly mass: number;
  /** The part that it hangs on and its ball there, then the part and ball at which its loop closes. */
  readonly from: readonly [string, Vec3];
  readonly to: readonly [string, Vec3];
}

// A rod between two balls is free to spin about its own line. More inertia than the bare tube has
// and a little drag in the inner ball keep that idle motion slow. Both are for a full-size car.
/** kg·m² */
const SPIN_INERTIA = 0.0012;
/** N·m·s/rad */
const BALL_DAMPING = 0.02;

/** The inner ball of a part that has one at each end. */
export function ballMount({ size }: DesignCorner, parent: string): Mount {
  return { parent, type: 'spherical', damping: BALL_DAMPING * size ** 4 };
}

function drawRod(length: number, wanted: number): Mesh[] {
  const size = Math.min(wanted, length / 0.15);
  const span = length / size;
  const shank = stepped(
    0,
    [
      [0.008, 0.045],
      [0.015, 0.06],
      [0.012, span - 0.06],
      [0.015, span - 0.045],
      [0.008, span],
    ],
    10,
  );
  return [shank, ball(ZERO, 0.02), ball([0, 0, span], 0.02)].map((mesh) => scaled(mesh, size));
}

/** A link with a ball at each end: a tie rod, a lateral link or a pushrod. */
export function rod(corner: DesignCorner, { name, mass, from, to }: Rod): Assembly {
  const [[parent, inner], [far, outer]] = [from, to];
  const frame = frameAlong(inner, sub(outer, inner));
  const pieces = (): Mesh[] => drawRod(distance(inner, outer), corner.size);
  const part = {
    name: `${corner.name}_${name}`,
    frame,
    mount: ballMount(corner, parent),
    mass: tubeMass(mass, inner, outer, Math.sqrt((SPIN_INERTIA * corner.size ** 4) / mass)),
    draw: () => [meshVisual(`${corner.axle}_${name}`, 'chrome', frame, pieces())],
  };
  return { parts: [part], loops: [{ part1: part.name, part2: far, point: outer }] };
}
