// A report as one HTML file that needs nothing else.

import { legendHtml, PLOT_STYLE, plotHtml, type Plot, type Series } from './plot.ts';
import { escapeHtml, shown, type TableCell } from './text.ts';

export interface ReportTable {
  readonly head: readonly string[];
  readonly rows: readonly (readonly TableCell[])[];
}

export interface Section {
  readonly heading: string;
  readonly legend?: Report['legend'];
  readonly notes?: readonly string[];
  readonly tables?: readonly ReportTable[];
  readonly plots?: readonly Plot[];
  /** Drawings, each a `<figure>` whose texts are escaped. */
  readonly figures?: readonly string[];
}

export interface Report {
  readonly title: string;
  readonly subtitle: string;
  /** For series that are in every plot. It stays in view. */
  readonly legend?: readonly Pick<Series, 'name' | 'style'>[];
  readonly sections: readonly Section[];
}

const REPORT_STYLE = `
body { margin: 0; background: #f4f5f7; color: #1c2330; font: 15px/1.45 system-ui, sans-serif }
main { max-width: 1320px; margin: 0 auto; padding: 28px 20px 48px }
h1 { margin: 0; font-size: 28px } h2 { margin: 30px 0 8px; font-size: 19px }
h1, p, figcaption { overflow-wrap: anywhere }
p { margin: 4px 0 10px; color: #566070 }
main > .legend, section > .legend { position: sticky; top: 0; padding: 8px 0; background: #f4f5f7; font-size: 15px }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 0; font-size: 12px; color: #1c2330 }
.legend i { display: inline-block; width: 20px; margin-right: 6px; vertical-align: middle; border-top: 3px solid }
.legend i.dashed { border-top-style: dashed }
.legend i.dots { width: 0; border: 4px solid; border-radius: 4px }
.plots, .tables { display: grid; gap: 12px; margin-bottom: 12px; align-items: start }
.plots { grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); align-items: stretch }
.tables { grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)) }
figure, .table { margin: 0; padding: 12px; background: #fff; border: 1px solid #dfe3e9; border-radius: 8px; break-inside: avoid }
.table { overflow-x: auto }
figcaption { font-weight: 600 } small { font-weight: 400; font-size: 13px; color: #566070 }
svg { display: block; width: 100% }${PLOT_STYLE}
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 10px; text-align: left } th { border-bottom: 1px solid #aab2bf }
tr:nth-child(even) td { background: #f7f8fa } .number { text-align: right } td.number { white-space: nowrap }
@media print { body { background: none } main > .legend { position: static } }`;

function tableHtml({ head, rows }: ReportTable): string {
  const numeric = head.map((_, i) => rows.some((row) => typeof row[i] === 'number'));
  const line = (tag: string, cells: readonly TableCell[]): string => {
    const parts = cells.map((cell, i) => {
      const text = typeof cell === 'string' ? escapeHtml(cell) : shown(cell).replace(/^-/, '−');
      return `<${tag}${numeric[i] ? ' class="number"' : ''}>${text}</${tag}>`;
    });
    return `<tr>${parts.join('')}</tr>`;
  };
  const body = rows.map((row) => line('td', row)).join('\n');
  return `<div class="table"><table>${line('th', head)}\n${body}</table></div>`;
}

function sectionHtml({
  heading,
  legend = [],
  notes = [],
  tables = [],
  plots = [],
  figures = [],
}: Section): string {
  const group = (name: string, parts: readonly string[]): string =>
    parts.some(Boolean) ? `<div class="${name}">${parts.join('\n')}</div>\n` : '';
  const content =
    group('tables', tables.map(tableHtml)) + group('plots', [...figures, ...plots.map(plotHtml)]);
  if (!content && (plots.length > 0 || notes.length === 0)) return '';
  const text = notes.map((note) => `<p>${escapeHtml(note)}</p>`).join('');
  return `<section><h2>${escapeHtml(heading)}</h2>${text}${legendHtml(legend)}\n${content}</section>\n`;
}

export function reportHtml({ title, subtitle, legend = [], sections }: Report): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${REPORT_STYLE}</style>
<main>
<h1>${escapeHtml(title)}</h1>
<p>${escapeHtml(subtitle)}</p>
${legendHtml(legend)}
${sections.map(sectionHtml).join('')}</main>
</html>
`;
}
