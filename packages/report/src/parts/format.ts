import type { Figure } from '@knowtrace/metrics';

/** A formatter that writes a dash for a figure that is not defined. */
function formatter(options: Intl.NumberFormatOptions, defaultDigits: number) {
  return (value: Figure | undefined, digits = defaultDigits): string =>
    typeof value === 'number' && Number.isFinite(value)
      ? value
          .toLocaleString('en', {
            signDisplay: 'negative',
            minimumFractionDigits: digits,
            maximumFractionDigits: digits,
            ...options,
          })
          .replace('-', '−')
      : '–';
}

export const formatCount = formatter({}, 0);
export const formatFixed = formatter({}, 3);
export const formatPercent = formatter({ style: 'percent' }, 0);
export const formatSigned = formatter({ signDisplay: 'exceptZero' }, 3);

/** "a, b and c". */
export function formatList(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** "hidden 64, key item". */
export function formatSettings(settings: Readonly<Record<string, unknown>>): string {
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
}
