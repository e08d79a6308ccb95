import { keySetting } from '@knowtrace/core';
import * as z from 'zod';
import { optionalRates, parameterRow } from './rates.js';

const source = z.string().min(1).optional();

/** The settings that a fitted model needs in order to predict. */
export const structure = z.object({
  key: keySetting,
  partialCredit: z
    .boolean()
    .default(true)
    .describe('Takes the grade itself as evidence; if false, only whether it passed'),
  learnBy: source.describe('Learn and forget rates by "item", or by the values of a column'),
  pairs: z
    .boolean()
    .default(false)
    .describe('Learn and forget rates by the last two items in order, or the last two of learnBy'),
  guessBy: source.describe('Guess and slip by "item", or by the values of a column'),
  priorBy: source.describe('Priors by "first-answer", by the first "item", or by a column'),
});

export const settings = z.object({
  ...structure.shape,
  forgetting: z.boolean().default(true).describe('Whether mastery can be lost again'),
  bounded: z
    .boolean()
    .default(true)
    .describe('Keeps the rates where a right answer never lowers mastery'),
  shrinkage: z
    .number()
    .nonnegative()
    .optional()
    .describe(
      "How many answers' weight draws a class to its concept, and a concept to all (default: 10, or 0 if not bounded)",
    ),
  restarts: z.int().min(1).max(1000).default(5).describe('Starting points of EM for each concept'),
  ...optionalRates.shape,
  parameters: z
    .array(parameterRow)
    .readonly()
    .optional()
    .describe('Rows of a parameter table. Their values are fixed, and the rest are fitted'),
});

export type Structure = z.output<typeof structure>;
export type Settings = z.output<typeof settings>;
