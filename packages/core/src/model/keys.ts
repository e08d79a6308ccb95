import * as z from 'zod';
import type { Question } from '../log/log.js';

/** The setting of models that follow either items or concepts. */
export const keySetting = z
  .enum(['concept', 'item'])
  .default('concept')
  .describe('What is traced; a question that lacks it is traced by the other');

export type KeyKind = z.output<typeof keySetting>;

/** The names that a question is traced under. A fallback is marked, as an item and a concept may share a name. */
export function keysOf({ item, concepts }: Question, kind: KeyKind): readonly string[] {
  if (kind === 'concept') return concepts.length > 0 ? concepts : [`item:${item}`];
  return item !== '' ? [item] : concepts.map((concept) => `concept:${concept}`);
}
