import { InputError, joinConcepts, type Question, splitConcepts } from '@knowtrace/core';
import * as z from 'zod';
import { shownTime } from '../answers/stored.js';
import type { ServedModel } from '../models/served.js';
import type { Reading } from './cache.js';
import type { Learner } from './learner.js';

export const predictionSchema = z.object({
  expected: z.number().describe('The expected grade, from 0 to 1'),
  p_pass: z.number(),
  concept: z.string().describe('The concepts that the question was taken to test'),
  prior: z.boolean().describe('Nothing is known of the learner, or nothing of the question'),
  unseen: z
    .array(z.enum(['learner', 'item', 'concept']))
    .describe('A learner without answers; an item or concept that the model was not trained on'),
  model: z.string(),
});
export type LivePrediction = z.output<typeof predictionSchema>;

export const masterySchema = z.object({
  learner: z.string(),
  answers: z.int(),
  model: z.string(),
  concepts: z.array(
    z.object({
      concept: z.string(),
      mastery: z.number(),
      prior: z.boolean().describe('The learner has no answer on this concept'),
      answers: z.int(),
      mean_grade: z.number().nullable(),
      last_grade: z.number().nullable(),
      last_time: z.union([z.string(), z.number()]).nullable(),
    }),
  ),
});
export type Mastery = z.output<typeof masterySchema>;

export interface PredictionRequest {
  readonly learner: string;
  readonly item?: string;
  /** Joined with `;`. If it is left out, the item has the concepts that it had in training. */
  readonly concept?: string;
}

export function checkRequest({ item, concept = '' }: PredictionRequest): void {
  if (!item && splitConcepts(concept).length === 0) {
    throw new InputError('Give an item, a concept or both.');
  }
}

function questionOf(request: PredictionRequest, model: ServedModel, learner: Learner): Question {
  const { item = '', concept } = request;
  if (concept !== undefined) return { item, concepts: splitConcepts(concept) };
  // A learner whose answers name no concepts is traced by item, and must be asked in the same way.
  const byItem = learner.answers > 0 && learner.evidence.size === 0;
  return { item, concepts: byItem ? [] : (model.conceptsOfItem.get(item) ?? []) };
}

/** Asks the model once for all. The reading has a learner for each request. */
export function predictAll(
  requests: readonly PredictionRequest[],
  { model, learners }: Reading,
): LivePrediction[] {
  const queries = requests.map((request, i) => ({
    state: learners[i].state,
    question: questionOf(request, model, learners[i]),
  }));
  return model.fitted.ask(queries).map(({ expected, pPass }, i) => {
    const { answers, evidence } = learners[i];
    const { item, concepts } = queries[i].question;
    const knownItem = model.conceptsOfItem.has(item);
    const unseen: LivePrediction['unseen'] = [];
    if (answers === 0) unseen.push('learner');
    if (item !== '' && !knownItem) unseen.push('item');
    if (concepts.some((name) => !model.concepts.has(name))) unseen.push('concept');
    const known = knownItem || concepts.some((c) => model.concepts.has(c) || evidence.has(c));
    const [concept, prior] = [joinConcepts(concepts), answers === 0 || !known];
    return { expected, p_pass: pPass, concept, prior, unseen, model: model.id };
  });
}

/** Concepts that the learner has not met fill the list up to this length. */
const USUAL_CONCEPTS = 100;

export function masteryOf(id: string, reading: Reading, wanted?: readonly string[]): Mastery {
  const { model, head, learners } = reading;
  const [learner] = learners;
  const usual = new Set(learner.evidence.keys());
  for (const concept of model.concepts) {
    if (usual.size >= USUAL_CONCEPTS) break;
    usual.add(concept);
  }
  const names = wanted ?? [...usual];
  const concepts = learner.mastery(names).map((mastery, i) => {
    const shown = learner.evidence.get(names[i]);
    return {
      concept: names[i],
      mastery,
      prior: !shown,
      answers: shown?.answers ?? 0,
      mean_grade: shown ? shown.gradeSum / shown.answers : null,
      last_grade: shown?.lastGrade ?? null,
      last_time: shown?.lastTime === undefined ? null : shownTime(shown.lastTime, head.time_kind),
    };
  });
  return { learner: id, answers: learner.answers, model: model.id, concepts };
}
