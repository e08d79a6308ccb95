import { InputError, type Place } from '@knowtrace/core';
import type { ReadOptions } from '../options.js';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { isMissing, quoted, truthOf } from './words.js';

const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const WITH_POINT = /^[-+]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?$/;
const WITH_COMMA = /^[-+]?(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?(e[-+]?\d+)?$/i;
const CLOCK = /^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$/;

/** The value of digits with at most one point, or NaN for anything else. */
export function plainNumber({ bytes, starts, ends }: Row, column: number, point = 46): number {
  const start = starts[column];
  const end = ends[column];
  let value = 0;
  let pointAt = -1;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - 48;
    if (digit >= 0 && digit <= 9) value = value * 10 + digit;
    else if (bytes[at] === point && pointAt < 0 && end - start > 1) pointAt = at;
    else return Number.NaN;
  }
  // Up to 15 digits are exact in a double, so that one division rounds correctly.
  if (end - start > 15) return Number(bytes.toString('latin1', start, end));
  return pointAt < 0 ? value : value / POWERS_OF_TEN[end - pointAt - 1];
}

/** What the text means if a point marks decimals, and if a comma does. NaN where it cannot. */
function readings(text: string): [point: number, comma: number] {
  const grouped = WITH_POINT.test(text) ? Number(text.replace(/[, '’]/g, '')) : Number.NaN;
  const comma = /\d/.test(text) && WITH_COMMA.test(text);
  return [
    PLAIN.test(text) ? Number(text) : grouped,
    comma ? Number(text.replace(/[. '’]/g, '').replace(',', '.')) : Number.NaN,
  ];
}

const tidy = (text: string) => text.normalize('NFKC').replace('−', '-').trim();

export function looksLikeNumber(text: string): boolean {
  const [first] = tidy(text).split(/ ?[%/]/);
  return truthOf(text) !== undefined || readings(first).some(Number.isFinite);
}

/** Reads the numbers of one table. A missing value is NaN. */
export class NumberReader {
  /** The full marks that the last cell brought with it: 100 for `85%`, 10 for `7/10`. Else NaN. */
  outOf = Number.NaN;
  private decimal: ReadOptions['decimal'];

  /** The first rows of the given columns tell which mark the table uses for decimals. */
  constructor(
    private readonly header: Header,
    columns: readonly number[],
    private readonly given: ReadOptions['decimal'],
  ) {
    const seen = header
      .sample()
      .flatMap((row) =>
        columns.map((column) => readings(tidy(row.text(column)).replace(/ ?%$/, ''))),
      );
    if (seen.some(([point, comma]) => Number.isNaN(comma) && !Number.isNaN(point))) {
      this.decimal = 'point';
    } else if (seen.some(([point, comma]) => Number.isNaN(point) && !Number.isNaN(comma))) {
      this.decimal = 'comma';
    }
    this.decimal = given ?? this.decimal;
  }

  /** `words` gives the values of a layout's own words, in lower case. */
  read(row: Row, column: number, words?: Readonly<Record<string, number>>): number {
    this.outOf = Number.NaN;
    if (row.isEmpty(column)) return Number.NaN;
    const value = plainNumber(row, column, this.decimal === 'comma' ? -1 : 46);
    if (value < Infinity) return value;
    const text = row.text(column);
    if (words && Object.hasOwn(words, text.toLowerCase())) return words[text.toLowerCase()];
    return this.parse(text, this.header.place(row, column));
  }

  parse(cell: string, place: Place): number {
    this.outOf = Number.NaN;
    const text = tidy(cell);
    if (isMissing(text)) return Number.NaN;
    const truth = truthOf(text);
    if (truth !== undefined) {
      this.outOf = 1;
      return Number(truth);
    }
    const clock = CLOCK.exec(text);
    if (clock) return Number(clock[1]) * 3600 + Number(clock[2]) * 60 + Number(clock[3]);
    const [, value, outOf] = /^([^%/]+)(%|\/.+)$/.exec(text) ?? [text, text];
    if (outOf) this.outOf = outOf === '%' ? 100 : this.decide(outOf.slice(1).trim(), cell, place);
    return this.decide(value.trim(), cell, place);
  }

  private decide(text: string, cell: string, place: Place): number {
    const [point, comma] = readings(text);
    if (!Number.isFinite(point) && !Number.isFinite(comma)) {
      throw new InputError(
        `${quoted(cell)} is not a number. Correct it, or leave it empty.`,
        place,
      );
    }
    if (!Number.isFinite(comma) || point === comma) return point;
    if (!Number.isFinite(point)) return comma;
    if (this.given) return this.given === 'point' ? point : comma;
    // 1,234 or 1.234. Semicolons go with decimal commas; a point is doubted only beside those.
    const commas = this.decimal ? this.decimal === 'comma' : this.header.table.delimiter === ';';
    if (text.includes(',') && commas) return comma;
    if (this.decimal === 'point' || (text.includes('.') && !this.decimal)) return point;
    throw new InputError(
      `${quoted(cell)} could be ${point} or ${comma}. Add --decimal point or --decimal comma.`,
      place,
    );
  }
}
