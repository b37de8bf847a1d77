// What was read from the sheet, what was set aside and what was assumed.

import type { Design } from '../../design/design.ts';
import { element } from '../ui/dom.ts';

export function createReading(design: Design): HTMLElement {
  const lines = design.warnings.map((line) => element('li', '', line));
  const summary = element('summary', '', `What was read from ${design.file}`);
  return element('details', 'reading', summary, element('ul', '', ...lines));
}
