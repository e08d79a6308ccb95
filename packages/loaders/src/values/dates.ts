import type { DateOrder } from '../options.js';

export const DAY_MS = 86_400_000;

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const CLOCK =
  /(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)? ?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const DATE =
  /^(\d+|[a-z]+)(?:st|nd|rd|th)?([-/., 年]+)(\d+|[a-z]+)(?:st|nd|rd|th)?[-/., 月]+(\d+)日?$/i;

/** Milliseconds since 1970 at the start of a day, or NaN if there is no such day. */
function dayStart(year: number, month: number, day: number): number {
  const start = Date.UTC(year, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && start < Date.UTC(year, month, 1);
  return exists && year >= 1000 && year <= 9999 ? start : Number.NaN;
}

function clockMs([, hour, minute, second, fraction, half, sign, hours, minutes]: string[]): number {
  if (+hour > (half ? 12 : 24) || +minute > 59 || +second > 60) return Number.NaN;
  const h = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
  const zone = sign ? Number(`${sign}1`) * (+hours * 60 + +(minutes ?? 0)) : 0;
  const ms = Number((fraction ?? '').padEnd(3, '0').slice(0, 3));
  return ((h * 60 + +minute - zone) * 60 + +(second ?? 0)) * 1000 + ms;
}

const monthOf = (text: string) =>
  text.length < 3 || /\d/.test(text)
    ? Number(text)
    : MONTHS.findIndex((name) => name.startsWith(text.toLowerCase())) + 1;

/** What a date means under each order, NaN where it cannot. Without a zone it is taken as UTC. */
export function dateReadings(cell: string): Record<DateOrder, number> {
  const text = cell.length > 80 ? '' : cell.replace(WEEKDAY, '');
  const clock = CLOCK.exec(text);
  const [, first = '', mark = '', second = '', third = ''] =
    DATE.exec(text.slice(0, clock?.index)) ?? [];
  const at = (year: number, month: string, day: string) =>
    dayStart(year, monthOf(month), Number(day)) + (clock ? clockMs(clock) : 0);
  const always = (value: number) => ({ 'day-first': value, 'month-first': value });

  if (/^\d{4}$/.test(first)) return always(at(+first, second, third));
  // Two-digit years turn at 1969, as in POSIX.
  const year = third.length === 2 ? +third + (+third < 69 ? 2000 : 1900) : +third;
  if (/\D/.test(first)) return always(at(year, first, second));
  if (/\D/.test(second) || mark.startsWith('.')) return always(at(year, second, first));
  return { 'day-first': at(year, second, first), 'month-first': at(year, first, second) };
}

/** Two digits as a number. Anything else gives a number too large for a part of a date. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - 48;
  const ones = bytes[at + 1] - 48;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? 10_000 : tens * 10 + ones;
}

/** Day starts that were met, by (year · 13 + month) · 32 + day, as `Date.UTC` is slow. */
const knownDays = new Int32Array(2 * 16_384).fill(-1);

/** The value of `2024-01-31`, or that with `T10:30`, seconds, a fraction and `Z`. Otherwise NaN. */
export function isoDate(bytes: Uint8Array, at: number, textEnd: number): number {
  const end = bytes[textEnd - 1] === 90 ? textEnd - 1 : textEnd;
  if (end - at < 10 || bytes[at + 4] !== 45 || bytes[at + 7] !== 45) return Number.NaN;
  const year = twoDigits(bytes, at) * 100 + twoDigits(bytes, at + 2);
  const month = twoDigits(bytes, at + 5);
  const day = twoDigits(bytes, at + 8);
  if (month > 12 || day > 31) return Number.NaN;
  const key = (year * 13 + month) * 32 + day;
  const slot = (key & 16_383) * 2;
  if (knownDays[slot] !== key) {
    const start = dayStart(year, month, day);
    if (Number.isNaN(start)) return start;
    knownDays[slot] = key;
    knownDays[slot + 1] = start / DAY_MS;
  }
  const start = knownDays[slot + 1] * DAY_MS;
  if (end - at === 10) return start;

  const hasSeconds = end - at >= 19 && bytes[at + 16] === 58;
  const hasClock = (hasSeconds || end - at === 16) && bytes[at + 13] === 58;
  if (!hasClock || (bytes[at + 10] !== 84 && bytes[at + 10] !== 32)) return Number.NaN;
  const hour = twoDigits(bytes, at + 11);
  const minute = twoDigits(bytes, at + 14);
  const second = hasSeconds ? twoDigits(bytes, at + 17) : 0;
  if (hour > 23 || minute > 59 || second > 59) return Number.NaN;
  let ms = ((hour * 60 + minute) * 60 + second) * 1000;
  if (end - at > 19 && bytes[at + 19] !== 46) return Number.NaN;
  for (let i = at + 20, worth = 100; i < end; i++, worth = (worth / 10) | 0) {
    const digit = bytes[i] - 48;
    if (digit >>> 0 > 9) return Number.NaN;
    ms += digit * worth;
  }
  return start + ms;
}
