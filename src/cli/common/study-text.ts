import type { ReportTable } from '../../study/report/page.ts';
import { shown } from '../../study/report/text.ts';
import { columns } from './output.ts';

export function tableText({ head, rows }: ReportTable): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell : shown(cell))),
  );
  return columns(head.length > 0 ? [head, ...cells] : cells);
}

/** Each on lines of its own, broken after a comma where it is long. */
export function paragraphs(sentences: readonly string[]): string {
  const linesOf = (text: string): string[] =>
    text.match(/\S.{0,96}(,(?= )|$)|\S.*?(,(?= )|$)/g) ?? [];
  return sentences.map((text) => linesOf(text).join('\n  ')).join('\n');
}
