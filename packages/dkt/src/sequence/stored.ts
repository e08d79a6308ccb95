import {
  commonHeader,
  DEFAULT_PASS_MARK,
  type FitOptions,
  InputError,
  isRightWrong,
  type Log,
  type ModelData,
  mapValues,
  mean,
} from '@knowtrace/core';
import type { Weight, Weights } from '@knowtrace/nn';
import * as z from 'zod';
import type { Member } from './fit.js';

/** The part of a header that both networks have. */
export const networkHeader = commonHeader.extend({
  hidden: z.int().positive(),
  dropout: z.number(),
  rightWrong: z.boolean(),
  meanGrade: z.number(),
  members: z
    .array(z.object({ epochs: z.number(), widths: z.record(z.string(), z.int().positive()) }))
    .min(1),
});

export type NetworkHeader = z.output<typeof networkHeader>;

/** What a network is built from, before it is trained. */
export type NetworkShape = Omit<NetworkHeader, 'members' | 'summary'>;

export function describeGrades(log: Log, { passMark = DEFAULT_PASS_MARK }: FitOptions) {
  if (log.grade.length === 0) throw new InputError('There are no answers to train on.');
  return {
    questions: log.questions,
    rightWrong: isRightWrong(log),
    meanGrade: mean(log.grade),
    passMark,
  };
}

export function storeMembers(
  members: readonly Member[],
  data: ModelData & { header: object },
): ModelData {
  const arrays = members.flatMap(({ weights }, m) =>
    Object.entries(weights).map(([name, { values }]) => [`member${m}.${name}`, values] as const),
  );
  const described = members.map(({ weights, epochs }) => ({
    epochs,
    widths: mapValues(weights, ({ columns }: Weight) => columns),
  }));
  return {
    ...data,
    header: { ...data.header, members: described },
    arrays: { ...data.arrays, ...Object.fromEntries(arrays) },
  };
}

export function readMembers({ members }: NetworkHeader, { arrays }: ModelData): Weights<string>[] {
  return members.map(({ widths }, m) =>
    mapValues(widths, (columns: number, name) => ({
      values: arrays[`member${m}.${name}`] as Float32Array,
      columns,
    })),
  );
}
