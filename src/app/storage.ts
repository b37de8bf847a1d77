// What the page keeps in the browser. Each item carries its format's version. An item that cannot
// be read is never written over, and one that cannot be stored lasts as long as the page.

export interface Format<Content> {
  readonly version: number;
  /** What it holds, to begin a sentence. */
  readonly title: string;
  fits(content: unknown): content is Content;
}

const PREFIX = 'wishbone ';

/** What the browser did not take, by key, and the message that says so. */
const unkept = new Map<string, { readonly text: string; readonly message: string }>();
let trouble: string | undefined;

/** The latest failure to read or keep something, until it is dismissed or mended. */
export function storageTrouble(): string | undefined {
  return trouble;
}

export function dismissStorageTrouble(): void {
  trouble = undefined;
}

/** Why the item will not outlast this page, if it will not. */
export function whyUnkept(key: string): string | undefined {
  return unkept.get(key)?.message;
}

function parse(text: string | null | undefined): { version?: number; content?: unknown } {
  try {
    return Object(JSON.parse(text ?? '{}'));
  } catch {
    return {};
  }
}

/** Moves a damaged item out of the way. Throws if the browser is blocked or full. */
function readItem<Content>(key: string, format: Format<Content>): Content | 'later' | undefined {
  const text = localStorage.getItem(PREFIX + key) ?? undefined;
  if (text === undefined) return undefined;
  const { version = 0, content } = parse(text);
  if (version === format.version && format.fits(content)) return content;
  if (version > format.version) return 'later';
  const aside = `${PREFIX}${key} (damaged)`;
  trouble = `${format.title} in this browser is damaged. Local storage holds it as “${aside}”.`;
  localStorage.setItem(aside, text);
  localStorage.removeItem(PREFIX + key);
  return undefined;
}

export function recall<Content>(key: string, format: Format<Content>): Content | undefined {
  if (unkept.has(key)) return parse(unkept.get(key)!.text).content as Content;
  try {
    const content = readItem(key, format);
    if (content !== 'later') return content;
    trouble = `${format.title} in this browser is from a later Wishbone, and is left as it is.`;
  } catch {
    // A browser that is blocked holds nothing. `store` says so when there is something to lose.
  }
  return undefined;
}

/** Returns why it could not, if it could not. */
function write(key: string, format: Format<unknown>, text: string): string | undefined {
  try {
    if (readItem(key, format) === 'later') return 'a later Wishbone’s is in its place';
    localStorage.setItem(PREFIX + key, text);
    return undefined;
  } catch (error) {
    const full = (error as Error).name === 'QuotaExceededError';
    return `the browser’s storage is ${full ? 'full' : 'blocked'}`;
  }
}

export function store<Content>(key: string, format: Format<Content>, content: Content): void {
  const text = JSON.stringify({ version: format.version, content });
  const cause = write(key, format, text);
  if (cause) {
    const message = `${format.title} will be lost with this page, because ${cause}.`;
    if (whyUnkept(key) !== message) trouble = message;
    unkept.set(key, { text, message });
  } else {
    if (trouble === whyUnkept(key)) trouble = undefined;
    unkept.delete(key);
  }
}

/** Calls `listener` when another tab has stored the item. Returns the function that ends that. */
export function onStoredElsewhere(key: string, listener: () => void): () => void {
  const check = (event: StorageEvent): void => {
    if (event.key === PREFIX + key && event.newValue !== null) listener();
  };
  addEventListener('storage', check);
  return () => removeEventListener('storage', check);
}

/** Has the browser ask before the page is left while it holds something that was not kept. */
export function guardUnkept(): void {
  addEventListener('beforeunload', (event) => {
    if (unkept.size > 0) event.preventDefault();
  });
}
