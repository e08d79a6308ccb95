import { BEHAVIOUR_COLUMNS, clamp, type Log, mean } from '@knowtrace/core';
import * as z from 'zod';

/** Something known of an earlier answer besides its grade: the time since the one before, or a behaviour column. */
export const signalSchema = z.object({
  name: z.enum(['gap', ...BEHAVIOUR_COLUMNS]),
  /** A small value of the signal. Well above it the scale is logarithmic, so the user's unit does not matter. */
  unit: z.number(),
  centre: z.number(),
  deviation: z.number(),
});

export type Signal = z.output<typeof signalSchema>;

/** Twice as fast as `Math.asinh`, whose care for tiny values is not needed here. */
const asinh = (x: number) => Math.sign(x) * Math.log(Math.abs(x) + Math.sqrt(x * x + 1));

/** In standard deviations. A missing value counts as a typical one. */
export function standardise({ unit, centre, deviation }: Signal, value: number): number {
  return clamp((asinh(value / unit) - centre) / deviation, -4, 4) || 0;
}

const SAMPLE = 50_000;

/** The signals that vary in this log. */
export function signalsOf(log: Log): Signal[] {
  const gap = log.time?.map((time, row, times) => time - times[row - 1]);
  if (gap) for (const first of log.offsets) gap[first] = Number.NaN;
  const columns = { gap, ...log.behaviour };

  return signalSchema.shape.name.options.flatMap((name) => {
    const stride = Math.ceil(log.grade.length / SAMPLE);
    const sample = Float64Array.from(
      columns[name]?.filter((x, row) => row % stride === 0 && !Number.isNaN(x)) ?? [],
    );
    const positive = sample.filter((x) => x > 0).sort();
    const unit = positive[Math.floor(positive.length / 10)];
    const scaled = sample.map((x) => asinh(x / unit));
    const centre = mean(scaled);
    const deviation = Math.sqrt(mean(scaled.map((x) => (x - centre) ** 2)));
    return deviation > 1e-6 ? [{ name, unit, centre, deviation }] : [];
  });
}
