/** A workbook's number that its format shows with a unit. */
export class NumberWithUnit {
  readonly value: number;
  readonly unit: string;

  constructor(value: number, unit: string) {
    this.value = value;
    this.unit = unit;
  }

  toString(): string {
    return `${this.value} ${this.unit}`;
  }
}

/** Text is trimmed, and an empty cell is ''. Only a workbook has cells that are numbers already. */
export type SheetCell = string | number | NumberWithUnit;

/** Text further to the right can only be a note, and a number there is refused. */
export const MOST_COLUMNS = 500;

export interface Worksheet {
  /** The worksheet's name; '' in a CSV file. */
  readonly tab: string;
  /** `rows[i]` is what a spreadsheet shows as row i + 1. */
  readonly rows: readonly (readonly SheetCell[])[];
  /** Whether commas part its cells, so that a number's point can only be a decimal one. */
  readonly commaSeparated: boolean;
  /** The rest is of a workbook alone. Rows and columns count from 0. */
  readonly hidden?: boolean;
  readonly hiddenRows?: ReadonlySet<number>;
  readonly hiddenColumns?: readonly number[];
  /** The columns of each row's cells that are struck out. */
  readonly struck?: ReadonlyMap<number, readonly number[]>;
  readonly comments?: readonly { readonly row: number; readonly text: string }[];
}

/** A cell's text without control characters, and with single plain spaces. */
export function tidy(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\p{Cc}\[[\d;]*m|\p{Cf}(?<!\u200d)/gu, '')
    .replace(/[\p{Cc}\s\uFFFE\uFFFF]+/gu, ' ')
    .trim();
}

/** For messages: in quotes, and cut short. */
export function quoted(cell: SheetCell): string {
  const text = String(cell);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** As a spreadsheet heads it: 0 is A, and 26 is AA. */
export function columnName(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}
