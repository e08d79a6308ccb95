import { InputError, type Place } from '@knowtrace/core';
import type { ReadOptions } from '../options.js';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { CellCache } from './cell-cache.js';
import { COMMA, NO_DECIMALS, POINT, plainNumber, readings, tidy } from './number-text.js';
import { isMissing, quoted, truthOf } from './words.js';

const CLOCK = /^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$/;
const KNOWN_CELLS = 4096;

/** Reads the numbers of one table. A missing value is NaN. */
export class NumberReader {
  /** The full marks that the last cell brought with it: 100 for `85%`, 10 for `7/10`. Else NaN. */
  outOf = Number.NaN;
  private decimal: ReadOptions['decimal'];
  private readonly known: ({ value: number; outOf: number } | undefined)[] = [];
  private readonly cells = new CellCache(() => this.known.push(undefined) - 1);

  /** The first rows of the given columns tell which mark the table uses for decimals. */
  constructor(
    private readonly header: Header,
    columns: readonly number[],
    private given: ReadOptions['decimal'],
  ) {
    const cells = header
      .sample()
      .flatMap((row) =>
        columns
          .filter(
            (column) => !row.isEmpty(column) && Number.isNaN(plainNumber(row, column, NO_DECIMALS)),
          )
          .map((column) => row.text(column)),
      );
    const seen = cells.map((cell) => readings(tidy(cell).replace(/ ?%$/, '')));
    if (seen.some(([point, comma]) => Number.isNaN(comma) && !Number.isNaN(point))) {
      this.decimal = 'point';
    } else if (seen.some(([point, comma]) => Number.isNaN(point) && !Number.isNaN(comma))) {
      this.decimal = 'comma';
      // After 1.234,5 there is no doubt about 1.500.
      if (cells.some((cell) => /\d\.\d{3},\d/.test(cell))) this.given ??= 'comma';
    }
    this.decimal = given ?? this.decimal;
  }

  /** `words` gives the values of a layout's own words, in lower case. */
  read(row: Row, column: number, words?: Readonly<Record<string, number>>): number {
    this.outOf = Number.NaN;
    if (row.isEmpty(column)) return Number.NaN;
    const value = plainNumber(row, column, this.decimal === 'comma' ? COMMA : POINT);
    return value < Infinity ? value : this.readText(row, column, words);
  }

  /** True, NA and 85% come again and again, and are parsed once. */
  private readText(row: Row, column: number, words?: Readonly<Record<string, number>>): number {
    const index = this.known.length < KNOWN_CELLS ? this.cells.get(row, column) : -1;
    const known = words ? undefined : this.known[index];
    if (known) {
      this.outOf = known.outOf;
      return known.value;
    }
    const text = row.text(column);
    if (words && Object.hasOwn(words, text.toLowerCase())) return words[text.toLowerCase()];
    const parsed = this.parse(text, this.header.place(row, column));
    if (index >= 0) this.known[index] = { value: parsed, outOf: this.outOf };
    return parsed;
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
