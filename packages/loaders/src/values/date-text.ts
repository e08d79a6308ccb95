import { DAY_MS } from './dates.js';

export const MINUTE_MS = 60_000;

/** `toISOString` is slow, so each day and each minute of a day is written once. */
const days = new Map<number, string>();
const clocks: string[] = new Array(24 * 60);
const MOST_DAYS = 100_000;

function dayText(day: number): string {
  let text = days.get(day);
  if (text === undefined) {
    if (days.size > MOST_DAYS) days.clear();
    text = new Date(day * DAY_MS).toISOString().split('T')[0];
    days.set(day, text);
  }
  return text;
}

const TWO_DIGITS = Array.from({ length: 60 }, (_, n) => String(n).padStart(2, '0'));

/** ISO 8601 in UTC, to the day, minute, second or millisecond: `step` is that many milliseconds. */
export function dateText(time: number, step: number): string {
  const day = Math.floor(time / DAY_MS);
  const date = dayText(day);
  if (step === DAY_MS) return date;
  const ms = (time - day * DAY_MS) | 0;
  const minute = (ms / MINUTE_MS) | 0;
  clocks[minute] ??= `T${TWO_DIGITS[(minute / 60) | 0]}:${TWO_DIGITS[minute % 60]}`;
  let rest = 'Z';
  if (step === 1) rest = `.${String(ms % 1000).padStart(3, '0')}Z`;
  if (step <= 1000) rest = `:${TWO_DIGITS[((ms / 1000) | 0) % 60]}${rest}`;
  return date + (clocks[minute] + rest);
}

/**
 * Writes dates in one form, as pandas wants, and no finer than they are. The reader tells a
 * duplicate from a retry by whether times have seconds.
 */
export function dateWriter(times: Float64Array): (time: number) => string {
  const fits = (step: number) => {
    for (let row = 0; row < times.length; row++) {
      const time = Math.round(times[row]);
      if (Math.floor(time / step) * step < time) return false;
    }
    return true;
  };
  const step = [DAY_MS, MINUTE_MS, 1000].find(fits) ?? 1;
  return (time) => (Number.isNaN(time) ? '' : dateText(Math.round(time), step));
}
