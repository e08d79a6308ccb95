import { InputError, type Place } from '@knowtrace/core';
import { type Chunks, readWhole } from '../input/bytes.js';
import { LIMITS, megabytes } from '../limits.js';
import { BlockBuilder, isObject } from './block-builder.js';
import { endsLine, LinePattern } from './line-pattern.js';
import { type Group, inGroups, objectTables } from './objects.js';
import { decode } from './row.js';
import { CR, LF } from './scanner.js';
import { expectedLines, type Table } from './table.js';

const NEEDS_QUOTES = /[:,[]\s*(-?\d{16,}|NaN)\s*[,}\]]/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|NaN/g;

function parse(text: string, place: Place): unknown {
  // A double would round an id of 16 digits, and so join two learners. Python writes NaN for a gap.
  const exact = NEEDS_QUOTES.test(text)
    ? text.replace(TOKEN, (token) =>
        token === 'NaN' ? 'null' : token.replace(/^-?\d{16,}$/, '"$&"'),
      )
    : text;
  try {
    return JSON.parse(exact);
  } catch (error) {
    throw new InputError(
      `This is not valid JSON (${(error as Error).message}). Correct it.`,
      place,
    );
  }
}

/** A list of answers, a page of xAPI statements, or one answer. */
function answersIn(value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value)) return [value];
  const list = value.statements ?? value.answers ?? value.data;
  return Array.isArray(list) && list.every(isObject) ? list : [value];
}

/** Looking for a pattern costs more than parsing a line, so it is rare where lines have none. */
const LINES_PER_PATTERN = 64;

async function* lineGroups(file: string, chunks: Chunks): AsyncGenerator<Group> {
  let line = 0;
  let pattern: LinePattern | undefined;
  const group =
    (bytes: Buffer, lineBefore = line): Group =>
    (keys) => {
      const block = new BlockBuilder(bytes.length >> 4, bytes);
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      let parsed = 0;
      line = lineBefore;
      for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
        line++;
        end = pattern?.addRow(block, keys.width, bytes, view, start, line) ?? -1;
        if (end < 0) {
          for (end = start; !endsLine(bytes, end); ) end++;
          const text = decode(bytes.subarray(start, end));
          const place = { file, line };
          const answers = text.trim() === '' ? [] : answersIn(parse(text, place));
          for (const answer of answers) keys.addRow(block, answer, place);
          if (parsed++ % LINES_PER_PATTERN === 0) pattern = LinePattern.of(text, keys) ?? pattern;
        }
        if (bytes[end] === CR && bytes[end + 1] === LF) end++;
      }
      return block.finish();
    };

  let waiting: Buffer[] = [];
  let waitingBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      yield group(Buffer.concat([...waiting, chunk.subarray(0, end)]));
      waiting = [];
      waitingBytes = 0;
    }
    waiting.push(chunk.subarray(end));
    waitingBytes += chunk.length - end;
    if (waitingBytes > LIMITS.rowBytes) {
      const message = `This line is longer than the limit of ${megabytes(LIMITS.rowBytes)}.`;
      throw new InputError(`${message} Put each answer on its own line.`, { file, line: line + 1 });
    }
  }
  yield group(Buffer.concat(waiting));
}

const JSON_LINES_NAME = /\.(jsonl|ndjson)(\.gz)?$/i;

/** Whether text starts as a JSON object, or a list of them, and not as a title in brackets. */
export function isJson(file: string, start: Buffer): boolean {
  return (
    JSON_LINES_NAME.test(file) || /^\s*(\[\s*)?\{\s*["}]/.test(start.toString('latin1', 0, 4096))
  );
}

export async function* jsonTables(
  file: string,
  start: Buffer,
  chunks: Chunks,
  size: number,
): AsyncGenerator<Table> {
  const [firstLine] = start
    .toString('latin1')
    .trimStart()
    .split(/[\r\n]/, 1);
  if (JSON_LINES_NAME.test(file) ? firstLine.length > 1 : /^\{.*\}\s*$/s.test(firstLine)) {
    let expectedRows = expectedLines(start, size);
    for await (const table of objectTables(file, lineGroups(file, chunks))) {
      yield { ...table, expectedRows };
      expectedRows = 0;
    }
  } else {
    const document = parse(decode(await readWhole(chunks, file)), { file });
    yield* objectTables(file, inGroups(file, answersIn(document)));
  }
}
