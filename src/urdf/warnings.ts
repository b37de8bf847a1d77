import { located, type Source } from '../model/errors.ts';

/** Collects what was ignored or assumed. A cause that recurs is given once, with its other lines. */
export class Warnings {
  private readonly places = new Map<string, Source[]>();
  private readonly alone: [string, Source[]][] = [];

  add(source: Source, cause: string): void {
    const places = this.places.get(cause);
    if (places) places.push(source);
    else this.places.set(cause, [source]);
  }

  /** For a cause whose every element must be named. */
  addAlone(source: Source, cause: string): void {
    this.alone.push([cause, [source]]);
  }

  /** In the order of the file. */
  list(): string[] {
    const groups = [...this.places, ...this.alone].map(([cause, places]) => ({
      cause,
      places: places.toSorted(byLine),
    }));
    return groups
      .toSorted((a, b) => byLine(a.places[0], b.places[0]))
      .map(({ cause, places }) => located(places[0], cause + alsoAt(places.slice(1))));
  }
}

function byLine(a: Source, b: Source): number {
  return (a.line ?? 0) - (b.line ?? 0);
}

function alsoAt(others: readonly Source[]): string {
  if (others.length === 0) return '';
  const shown = others.slice(0, 5).map((source) => source.line);
  const rest = others.length > shown.length ? ` and ${others.length - shown.length} more` : '';
  return ` (also on line${others.length > 1 ? 's' : ''} ${shown.join(', ')}${rest})`;
}
