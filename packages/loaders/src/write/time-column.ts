import { DAY_MS } from '../values/dates.js';

const TWO_DIGITS = Array.from({ length: 60 }, (_, n) => String(n).padStart(2, '0'));

/**
 * Writes dates in one form, as pandas wants, and no finer than they are. The reader tells a
 * duplicate from a retry by whether times have seconds.
 */
export function dateWriter(times: Float64Array): (time: number) => string {
  const step =
    [DAY_MS, 60_000, 1000].find((ms) => times.every((time) => !(Math.round(time) % ms))) ?? 1;
  const days = new Map<number, string>();
  return (time) => {
    if (Number.isNaN(time)) return '';
    const day = Math.floor(Math.round(time) / DAY_MS);
    if (!days.has(day)) days.set(day, new Date(day * DAY_MS).toISOString().split('T')[0]);
    const date = days.get(day) as string;
    if (step === DAY_MS) return date;
    const ms = Math.round(time) - day * DAY_MS;
    let clock = `${TWO_DIGITS[(ms / 3_600_000) | 0]}:${TWO_DIGITS[((ms / 60_000) | 0) % 60]}`;
    if (step <= 1000) clock += `:${TWO_DIGITS[((ms / 1000) | 0) % 60]}`;
    if (step === 1) clock += `.${String(ms % 1000).padStart(3, '0')}`;
    return `${date}T${clock}Z`;
  };
}
