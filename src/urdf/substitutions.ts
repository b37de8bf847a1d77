import type { XmlElement } from './element.ts';
import type { Warnings } from './warnings.ts';

const OPTIONAL_VARIABLE = /\$\(optenv\s+([^\s()]+)([^()]*)\)/g;

/** Some files were saved with roslaunch's `$(optenv NAME DEFAULT)` left in a link or a joint. */
export function takeDefaults(element: XmlElement, warnings: Warnings): void {
  for (const [name, text] of element.attributes) {
    if (!text.includes('$(')) continue;
    const value = text.replace(OPTIONAL_VARIABLE, (_, variable: string, fallback: string) => {
      warnings.add(element.source, `$(optenv ${variable}) is taken at its default`);
      return fallback.trim();
    });
    element.attributes.set(name, value);
  }
  for (const child of element.children) takeDefaults(child, warnings);
}
