// What was read from the sheet, what was set aside and what was assumed, as `design` prints it.

import { completeTable } from '../../design/complete.ts';
import { isWholeCar, type Design } from '../../design/design.ts';
import { accountOf, assumedNames, readingOf } from '../../sheets/account.ts';
import { element } from '../ui/dom.ts';

function tell(design: Design): { lines: readonly string[]; warnings: readonly string[] } {
  try {
    const account = accountOf(design);
    if (!isWholeCar(design)) return { lines: account.lines, warnings: design.warnings };
    const { assumed, warnings } = completeTable(design);
    const rest = assumedNames(Object.keys(assumed).filter((key) => !(key in account.assumed)));
    const more = rest.length > 0 ? [`Also assumed, to drive it: ${rest.join(', ')}.`] : [];
    return { lines: [...account.lines, ...more], warnings };
  } catch (error) {
    const cause = `As it was opened, no whole car can be built: ${(error as Error).message}`;
    return { lines: readingOf(design), warnings: [...design.warnings, cause] };
  }
}

export function createReading(design: Design, open: boolean): HTMLElement {
  const { lines, warnings } = tell(design);
  const items = [
    ...warnings.map((line) => element('li', 'warning', line)),
    ...lines.map((line) => element('li', '', line)),
  ];
  const summary = element('summary', '', `What was read from ${design.file}, and what was assumed`);
  const details = element('details', 'reading', summary, element('ul', '', ...items));
  details.open = open;
  return details;
}
