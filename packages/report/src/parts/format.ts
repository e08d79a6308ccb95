/** A formatter that writes a dash for a figure that is not defined. */
function formatter(options: Intl.NumberFormatOptions, defaultDigits: number) {
  return (value: number, digits = defaultDigits): string =>
    Number.isFinite(value)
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
