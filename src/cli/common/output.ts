// Results go to standard output; warnings and progress to standard error.

export const EXIT = { success: 0, failure: 1, badInput: 2 } as const;

export function printJson(result: unknown): void {
  console.log(JSON.stringify(result, null, 2));
}

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${warning}`);
}

export function printEngineNote({ engineNote }: { readonly engineNote?: string }): void {
  if (engineNote) console.error(`note: ${engineNote}`);
}

/** To five significant digits, with rounding noise shown as 0. */
export function brief(value: number): string {
  return Math.abs(value) < 1e-9 ? '0' : String(Number(value.toPrecision(5)));
}

export function worldText({ world, seed }: { world: string; seed?: number }): string {
  return seed === undefined ? `world ${world}` : `world ${world}, seed ${seed}`;
}

/** Rows of left-aligned columns, indented to sit under a heading. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  }
  const lines = rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i])).join('  '));
  return lines.map((line) => `  ${line}`.trimEnd()).join('\n');
}
