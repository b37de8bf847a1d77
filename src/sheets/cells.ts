/** A cell's text without control characters, and with single plain spaces. */
export function tidy(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\p{Cc}\[[\d;]*m|\p{Cf}(?<!\u200d)/gu, '')
    .replace(/[\p{Cc}\s\uFFFE\uFFFF]+/gu, ' ')
    .trim();
}

/** For messages: in quotes, and cut short. */
export function quoted(cell: string | number): string {
  const text = String(cell);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
