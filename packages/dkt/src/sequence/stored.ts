import { commonHeader, type ModelData, mapValues } from '@knowtrace/core';
import type { Weight, Weights } from '@knowtrace/nn';
import * as z from 'zod';

/** The part of a header that both networks have. */
export const networkHeader = commonHeader.extend({
  hidden: z.int().positive(),
  rightWrong: z.boolean(),
  meanGrade: z.number(),
  dropout: z.number(),
  /** The width of each weight in each member. */
  members: z.array(z.record(z.string(), z.int().positive())).min(1),
});

export function storeMembers(members: readonly Weights<string>[], data: ModelData): ModelData {
  const arrays = members.flatMap((member, m) =>
    Object.entries(member).map(([name, { values }]) => [`member${m}.${name}`, values] as const),
  );
  const widths = members.map((member) => mapValues(member, ({ columns }: Weight) => columns));
  return {
    ...data,
    header: { ...(data.header as object), members: widths },
    arrays: { ...data.arrays, ...Object.fromEntries(arrays) },
  };
}

export function readMembers(
  widths: readonly Record<string, number>[],
  { arrays }: ModelData,
): Weights<string>[] {
  return widths.map((member, m) =>
    mapValues(member, (columns: number, name) => ({
      values: arrays[`member${m}.${name}`] as Float32Array,
      columns,
    })),
  );
}
