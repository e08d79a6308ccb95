import { InputError, type Place } from '@knowtrace/core';
import type { DateOrder } from '../options.js';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { DAY_MS, dateReadings, isoDate } from './dates.js';
import { looksLikeNumber, NO_DECIMALS, plainNumber } from './number-text.js';
import type { NumberReader } from './numbers.js';
import { isMissing, quoted } from './words.js';

export type TimeKind = 'date' | 'number';

const NOT_A_TIME = 'is not a time. Write it as 2024-01-31, 2024-01-31 14:30 or a plain number.';
/** Below any date. A date that waits for its order to be known is held as this less its number. */
const WAITING = -(2 ** 52);

/** A plain number from here up is taken for a Unix time. */
const UNIX_TIMES = 1e8;

/** Reads one time, such as the value of a flag. Dates give milliseconds since 1970. */
export function parseTime(text: string, order?: DateOrder): { value: number; kind: TimeKind } {
  const bytes = Buffer.from(text);
  const iso = isoDate(bytes, 0, bytes.length);
  if (!Number.isNaN(iso)) return { value: iso, kind: 'date' };
  const trimmed = text.trim();
  if (/^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(trimmed) && Number.isFinite(Number(trimmed))) {
    return { value: Number(trimmed), kind: 'number' };
  }
  const readings = dateReadings(trimmed.normalize('NFKC'));
  const values = order ? [readings[order]] : Object.values(readings);
  const [value, other] = new Set(values.filter(Number.isFinite));
  if (value === undefined) throw new InputError(`${quoted(text)} ${NOT_A_TIME}`);
  if (other !== undefined) {
    const both = `${formatTime(value, 'date')} or ${formatTime(other, 'date')}`;
    throw new InputError(`${quoted(text)} could be ${both}. Write it as one of these.`);
  }
  return { value, kind: 'date' };
}

/** A time as `parseTime` reads it back: ISO 8601 in UTC for a date, and '' for NaN. */
export function formatTime(value: number, kind: TimeKind = 'number'): string {
  if (Number.isNaN(value)) return '';
  if (kind === 'number') return String(value);
  const text = new Date(value).toISOString();
  return value % DAY_MS === 0 ? text.slice(0, 10) : text.replace('.000', '');
}

/** Reads the times of one load, and learns from them whether the day or the month comes first. */
export class TimeReader {
  kind: TimeKind | undefined;
  private secondsWritten = false;
  private readonly waiting: Record<DateOrder, number>[] = [];
  private firstWaiting: InputError | undefined;

  constructor(private order: DateOrder | undefined) {}

  read(header: Header, numbers: NumberReader, row: Row, column: number): number {
    if (row.isEmpty(column)) return Number.NaN;
    if (this.kind) {
      const value =
        this.kind === 'date'
          ? isoDate(row.bytes, row.start(column), row.end(column))
          : plainNumber(row, column, NO_DECIMALS);
      if (value < Infinity) return value;
    }
    const text = row.text(column).normalize('NFKC').trim();
    if (isMissing(text)) return Number.NaN;
    const place = header.place(row, column);
    const isNumber = !/[/:a-df-z]/i.test(text) && looksLikeNumber(text);
    const value = isNumber ? numbers.read(row, column) : this.date(text, place);
    this.expect(isNumber ? 'number' : 'date', place);
    return value;
  }

  expect(kind: TimeKind, place: Place): void {
    this.kind ??= kind;
    if (kind === this.kind) return;
    throw new InputError(`This time is a ${kind}, and earlier ones are not. Use one kind.`, place);
  }

  /** Tells a moment from a day, a minute or a week's number, in which there is time for a retry. */
  momentTest(times?: Float64Array): (time: number) => boolean {
    if (this.kind === 'number') return (time) => time >= UNIX_TIMES;
    let seconds: boolean | undefined;
    return (time) => {
      seconds ??= this.secondsWritten || times?.some((other) => other % 60_000 > 0) === true;
      return seconds && time % DAY_MS !== 0;
    };
  }

  /** Fills in the dates that were read before their order was known. */
  settle(times: Float64Array): void {
    if (!this.firstWaiting) return;
    if (!this.order) throw this.firstWaiting;
    for (let row = 0; row < times.length; row++) {
      if (times[row] <= WAITING) times[row] = this.waiting[WAITING - times[row]][this.order];
    }
  }

  private date(text: string, place: Place): number {
    this.secondsWritten ||= /(^|[T ])\d\d?:\d\d:\d\d/.test(text);
    const readings = dateReadings(text);
    const { 'day-first': dayFirst, 'month-first': monthFirst } = readings;
    if (dayFirst === monthFirst) return dayFirst;
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) {
      throw new InputError(`${quoted(text)} ${NOT_A_TIME}`, place);
    }
    if (Number.isNaN(dayFirst)) this.order ??= 'month-first';
    if (Number.isNaN(monthFirst)) this.order ??= 'day-first';
    if (!this.order) {
      this.firstWaiting ??= new InputError(
        `In ${quoted(text)} the day cannot be told from the month. Add --dates day-first or --dates month-first.`,
        place,
      );
      return WAITING - (this.waiting.push(readings) - 1);
    }
    if (!Number.isNaN(readings[this.order])) return readings[this.order];
    throw new InputError(
      `${quoted(text)} does not fit the other dates, which are ${this.order}. Write all in one way.`,
      place,
    );
  }
}
