import type { Row } from '../table/row.js';
import { truthOf } from './words.js';

export const POINT = 46;
export const COMMA = 44;
export const NO_DECIMALS = -1;
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const WITH_POINT = /^[-+]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?$/;
const WITH_COMMA = /^[-+]?(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d+)?(e[-+]?\d+)?$/i;

/** The value of digits with at most one point, or NaN for anything else. */
export function plainNumber(row: Row, column: number, point = POINT): number {
  const { bytes } = row;
  const start = row.start(column);
  const end = row.end(column);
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
export function readings(text: string): [point: number, comma: number] {
  const grouped = WITH_POINT.test(text) ? Number(text.replace(/[, '’]/g, '')) : Number.NaN;
  const comma = /\d/.test(text) && WITH_COMMA.test(text);
  return [
    PLAIN.test(text) ? Number(text) : grouped,
    comma ? Number(text.replace(/[. '’]/g, '').replace(',', '.')) : Number.NaN,
  ];
}

export const tidy = (text: string) => text.normalize('NFKC').replace('−', '-').trim();

export function looksLikeNumber(text: string): boolean {
  const [first] = tidy(text).split(/ ?[%/]/);
  return truthOf(text) !== undefined || readings(first).some(Number.isFinite);
}
