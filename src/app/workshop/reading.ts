// Read from the sheet, what was set aside and what was assumed.

import type { Design } from '../../design/design.ts';
import { element } from '../ui/dom.ts';

export function createReading(design: Design): HTMLElement {
  const lines = design.warnings.map((line) => element('li', '', line));
  const summary = element('summary', '', `Read from ${design.file}`);
  return element('details', 'reading', summary, element('ul', '', ...lines));
}
