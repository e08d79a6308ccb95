import { asciiWhere, TextBuffer } from '../text-buffer.js';
import { type Cell, csvCell, csvLine } from './csv.js';

export type Rows = Iterable<readonly Cell[]>;

const CHUNK_BYTES = 2 ** 18;
const [LF, QUOTE] = Buffer.from('\n"');

function* chunksOf(
  head: string,
  rows: Rows,
  write: (out: TextBuffer, cells: readonly Cell[]) => void,
) {
  const out = new TextBuffer(CHUNK_BYTES + 2 ** 12);
  out.text(head);
  for (const cells of rows) {
    write(out, cells);
    out.byte(LF);
    if (out.length >= CHUNK_BYTES) yield out.take();
  }
  yield out.take();
}

/** Characters that never make `csvCell` change a text: inside it, and at either end. */
const PLAIN_INSIDE = asciiWhere((char) => csvCell(`a${char}a`).length === 3);
const PLAIN_AT_END = asciiWhere((char) => csvCell(`${char}=${char}`).length === 3);

const hasPlainEnds = (text: string) =>
  text === '' ||
  (PLAIN_AT_END[text.charCodeAt(0)] && PLAIN_AT_END[text.charCodeAt(text.length - 1)]);

/** The lines that `csvLine` gives, as bytes. */
export function delimitedChunks(header: readonly string[], rows: Rows, delimiter: string) {
  const between = delimiter.charCodeAt(0);
  return chunksOf(csvLine(header, delimiter), rows, (out, cells) => {
    for (let c = 0; c < cells.length; c++) {
      const cell = cells[c];
      if (c > 0) out.byte(between);
      if (typeof cell === 'number' && !Number.isNaN(cell)) out.number(cell);
      else if (!(typeof cell === 'string' && hasPlainEnds(cell) && out.plain(cell, PLAIN_INSIDE))) {
        out.text(csvCell(cell));
      }
    }
  });
}

const PLAIN_IN_JSON = asciiWhere((char) => JSON.stringify(char).length === 3);

export function jsonLineChunks(header: readonly string[], rows: Rows) {
  const keys = header.map((name, c) => Buffer.from(`${c > 0 ? ',' : '{'}${JSON.stringify(name)}:`));
  return chunksOf('', rows, (out, cells) => {
    for (let c = 0; c < keys.length; c++) {
      const cell = cells[c];
      out.append(keys[c]);
      if (typeof cell === 'string') {
        out.byte(QUOTE);
        if (!out.plain(cell, PLAIN_IN_JSON)) out.text(JSON.stringify(cell).slice(1, -1));
        out.byte(QUOTE);
      } else if (typeof cell === 'number' && Number.isFinite(cell)) out.number(cell);
      else out.text(JSON.stringify(cell ?? null));
    }
    out.text('}');
  });
}
