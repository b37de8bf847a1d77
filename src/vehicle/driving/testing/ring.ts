import type { Track } from '../../../world/world.ts';

/** A level anticlockwise ring about the origin, starting on +x, with points about 1 m apart. */
export function ringTrack(radius: number): Track {
  const count = Math.round(2 * Math.PI * radius);
  const points = Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    const position = [radius * Math.cos(angle), radius * Math.sin(angle), 0] as const;
    return { position, lineOffset: 0, roughness: 0 };
  });
  return { points, spacing: (2 * Math.PI * radius) / count, width: 9 };
}
