import type { Table } from '../study/report/page.ts';
import { shown } from '../study/report/text.ts';
import { columns } from './output.ts';

export function tableText({ head, rows }: Table): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell : shown(cell))),
  );
  return columns(head.length > 0 ? [head, ...cells] : cells);
}
