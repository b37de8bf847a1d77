// What the page keeps in the browser. Each item carries its format's version; an item of another
// version, or a damaged one, counts as absent. A browser may also refuse to store anything.

export interface Format<Content> {
  readonly version: number;
  fits(content: unknown): content is Content;
}

const PREFIX = 'wishbone ';

export function recall<Content>(key: string, format: Format<Content>): Content | undefined {
  try {
    const { version, content } = JSON.parse(localStorage.getItem(PREFIX + key) ?? '{}');
    return version === format.version && format.fits(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. */
export function store<Content>(
  key: string,
  { version }: Format<Content>,
  content: Content,
): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ version, content }));
    return true;
  } catch {
    return false;
  }
}
