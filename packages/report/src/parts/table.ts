import type { Figure, Interval } from '@knowtrace/metrics';
import { formatFixed } from './format.js';
import { type Content, type Html, html } from './html.js';

export type Cell = Content | { readonly content: Content; readonly tone: 'good' | 'bad' | 'muted' };

export interface Table {
  readonly caption?: Content;
  readonly head: readonly Content[];
  readonly rows: readonly (readonly Cell[])[];
  /** The columns, from 0, that hold words and align to the left. The default is the first. */
  readonly textColumns?: readonly number[];
}

export function table({ caption, head, rows, textColumns = [0] }: Table): Html {
  const kind = (column: number) => (textColumns.includes(column) ? 'text' : 'number');
  const renderCell = (cell: Cell, column: number) =>
    cell instanceof Object && 'tone' in cell
      ? html`<td class="${kind(column)} ${cell.tone}">${cell.content}</td>`
      : html`<td class="${kind(column)}">${cell}</td>`;
  return html`<div class="table"><table>
${caption !== undefined && html`<caption>${caption}</caption>`}
<thead><tr>${head.map((name, c) => html`<th scope="col" class="${kind(c)}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((cells) => html`<tr>${cells.map(renderCell)}</tr>\n`)}</tbody>
</table></div>`;
}

/** A figure with its interval in small type beneath it. */
export function withInterval(
  value: Figure,
  interval: Interval,
  format: (value: Figure) => string = formatFixed,
): Html {
  return html`${format(value)}${interval && html`<small>${format(interval[0])} to ${format(interval[1])}</small>`}`;
}
