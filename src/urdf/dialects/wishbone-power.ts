// The driveline and the assists in <wishbone>: read, and written again.

import { findConflict, POWER_RULES, POWER_SECTIONS, type Rule } from '../../model/power-rules.ts';
import type { PowerSettings } from '../../model/power-settings.ts';
import { snakeCase } from '../../model/text.ts';
import type { XmlElement } from '../element.ts';
import { element as writeElement, type WrittenElement } from '../export/xml.ts';
import type { Warnings } from '../warnings.ts';

export const POWER_TAGS = POWER_SECTIONS.map(snakeCase);

function readWord(element: XmlElement, name: string, words: readonly string[]): string {
  const word = element.text(name)!;
  if (words.includes(word)) return word;
  throw element.error(`${name}="${word}" must be one of ${words.join(', ')}`);
}

function readValue(element: XmlElement, name: string, rule: Rule): unknown {
  if (rule.kind === 'switch') return readWord(element, name, ['true', 'false']) === 'true';
  if (rule.kind === 'word') return readWord(element, name, rule.words);
  if (rule.kind === 'number') return element.number(name, rule);
  const values = element.numbers(name)!;
  if (values.length === 0) throw element.error(`the attribute ${name} is empty`);
  const bad = values.find((value) => !rule.holds(value));
  if (bad !== undefined) throw element.error(`${bad} in ${name} must be ${rule.text}`);
  return values;
}

/** `allowOnly` refuses whatever an element has besides the attributes named. */
export function readPower(
  block: XmlElement,
  allowOnly: (element: XmlElement, attributes: string[]) => void,
): PowerSettings {
  const settings: Record<string, object> = {};
  for (const section of POWER_SECTIONS) {
    const element = block.child(snakeCase(section));
    if (!element) continue;
    const rules = Object.entries<Rule>(POWER_RULES[section]);
    allowOnly(element, Object.keys(POWER_RULES[section]).map(snakeCase));
    const given = rules.filter(([field]) => element.has(snakeCase(field)));
    settings[section] = Object.fromEntries(
      given.map(([field, rule]) => [field, readValue(element, snakeCase(field), rule)]),
    );
  }
  const conflict = findConflict(settings, snakeCase);
  if (conflict) throw block.requiredChild(snakeCase(conflict.section)).error(conflict.cause);
  return settings;
}

/** `<drive>` only sizes what the driveline leaves open, so say which of its values do nothing. */
export function warnOfUnusedDrive(
  block: XmlElement,
  power: PowerSettings,
  warnings: Warnings,
): void {
  const { engine, motor, gearbox } = power;
  const drive = block.child('drive');
  const overruled = {
    torque: engine ?? motor?.torque,
    power: engine?.curveTorque ?? motor?.power,
    top_speed: gearbox?.finalDrive,
    reverse_speed: gearbox?.reverseRatio,
  };
  for (const [name, rival] of Object.entries(overruled)) {
    if (rival === undefined || !drive?.has(name)) continue;
    warnings.add(drive.source, `${name} is ignored: the driveline's own figures decide it`);
  }
}

/** An empty section is written too: `<engine/>` asks for an engine. */
export function writePower(settings: PowerSettings = {}): WrittenElement[] {
  return POWER_SECTIONS.flatMap((section) => {
    const values = settings[section];
    if (!values) return [];
    const attributes = Object.entries(values).map(([field, value]) => [
      snakeCase(field),
      typeof value === 'boolean' ? String(value) : value,
    ]);
    return [writeElement(snakeCase(section), Object.fromEntries(attributes))];
  });
}
