import type { XmlElement } from './element.ts';

/** Finds links or joints by name. */
export class Names {
  private readonly kind: string;
  private readonly indices = new Map<string, number>();
  private readonly claimed = new Set<string>();

  /** Refuses an element with no name, or with that of an earlier one. */
  constructor(kind: 'link' | 'joint', elements: readonly XmlElement[]) {
    this.kind = kind;
    elements.forEach((element, index) => {
      const name = element.requiredText('name');
      const earlier = this.indices.get(name);
      if (earlier !== undefined) {
        const { line } = elements[earlier].source;
        throw element.error(`duplicate ${kind} name "${name}"; the first is on line ${line}`);
      }
      this.indices.set(name, index);
    });
  }

  indexOf(name: string): number | undefined {
    return this.indices.get(name);
  }

  /** A name for something new: `wish`, with a number after it if that is taken. */
  claim(wish: string): string {
    let name = wish;
    for (let n = 2; this.indices.has(name) || this.claimed.has(name); n++) name = `${wish}_${n}`;
    this.claimed.add(name);
    return name;
  }

  /** The index of whatever `element` names in `attribute`. */
  find(element: XmlElement, attribute: string): number {
    const name = element.requiredText(attribute);
    const index = this.indices.get(name);
    if (index !== undefined) return index;
    const alike = [...this.indices.keys()].find((known) => loosely(known) === loosely(name));
    const hint = alike ? `; did you mean "${alike}"?` : '';
    throw element.error(`unknown ${this.kind} "${name}"${hint}`);
  }
}

function loosely(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
