import {
  clamp,
  keysOf,
  logit,
  mean,
  type Prediction,
  type Question,
  sigmoid,
  type Tracer,
} from '@knowtrace/core';
import {
  type Classes,
  classesOf,
  columnsOf,
  FIRST_ANSWER,
  firstAnswerClass,
  pairClass,
} from './classes.js';
import { nextLacking, oddsFactor } from './evidence.js';
import type { ParameterTable } from './rates.js';
import type { Structure } from './settings.js';

/** For each concept that the learner has met. */
export type BktState = Map<string, { lacking: number; lastClass: string }>;

/** One of a question's concepts, with the rates that hold for that question. */
interface Part {
  readonly concept: string;
  readonly classes: Classes;
  readonly prior: number;
  readonly learn: number;
  readonly forget: number;
  readonly guess: number;
  readonly slip: number;
}

export interface TracerSetup extends Structure {
  readonly passMark: number;
  readonly questions: readonly Question[];
  /** How many right/wrong answers one grade is worth. */
  readonly strength: number;
  /** Intercept and slope, in log odds, from the output that the rates give to the other one. */
  readonly link?: readonly [number, number];
}

export const logOddsOf = (chance: number) => logit(clamp(chance, 1e-4, 1 - 1e-4));

function itemsByConcept(questions: readonly Question[]): Map<string, string[]> {
  const items = new Map<string, string[]>();
  for (const { item, concepts } of questions) {
    if (item === '') continue;
    for (const concept of concepts) {
      const own = items.get(concept) ?? [];
      own.push(item);
      items.set(concept, own);
    }
  }
  return items;
}

export function bktTracer(table: ParameterTable, setup: TracerSetup): Tracer<BktState, Part[]> {
  const { link, strength } = setup;
  const linked = (chance: number) =>
    link ? sigmoid(link[0] + link[1] * logOddsOf(chance)) : chance;

  let itemsOf: Map<string, string[]> | undefined;

  return {
    columns: columnsOf(setup),
    start: () => new Map(),

    encode(question) {
      const classes = classesOf(question, setup);
      return keysOf(question, setup.key).map((concept) => ({
        concept,
        classes,
        prior: table.resolve(concept, classes.prior, 'prior'),
        learn: table.resolve(concept, classes.learn, 'learn'),
        forget: table.resolve(concept, classes.learn, 'forget'),
        guess: table.resolve(concept, classes.guess, 'guess'),
        slip: table.resolve(concept, classes.guess, 'slip'),
      }));
    },

    /** The mean over the question's concepts of mastery · (1 - slip) + (1 - mastery) · guess. */
    predict(state, parts): Prediction {
      let total = 0;
      for (const { concept, prior, guess, slip } of parts) {
        const lacking = state.get(concept)?.lacking ?? 1 - prior;
        total += (1 - lacking) * (1 - slip) + lacking * guess;
      }
      const chance = Math.min(total / parts.length, 1);
      return setup.partialCredit
        ? { expected: chance, pPass: linked(chance) }
        : { expected: linked(chance), pPass: chance };
    },

    update(state, parts, grade) {
      const passed = grade >= setup.passMark;
      const evidence = setup.partialCredit ? grade : Number(passed);
      for (let { concept, classes, prior, learn, forget, guess, slip } of parts) {
        const before = state.get(concept);
        if (setup.pairs) {
          const pair = pairClass(before?.lastClass, classes.learn);
          learn = table.resolve(concept, pair, 'learn');
          forget = table.resolve(concept, pair, 'forget');
        }
        const factor = oddsFactor(evidence, guess, slip, strength);
        const lacking =
          !before && setup.priorBy === FIRST_ANSWER
            ? 1 - table.resolve(concept, firstAnswerClass(passed), 'prior')
            : nextLacking(before?.lacking ?? 1 - prior, factor, learn, forget);
        if (!before) state.set(concept, { lacking, lastClass: classes.learn });
        else [before.lacking, before.lastClass] = [lacking, classes.learn];
      }
    },

    /** Where items are traced, a concept's mastery is the mean over its items. */
    mastery(state, concept) {
      itemsOf ??= setup.key === 'item' ? itemsByConcept(setup.questions) : new Map();
      const keys = itemsOf.get(concept) ?? keysOf({ item: '', concepts: [concept] }, setup.key);
      return mean(
        keys.map((key) => {
          const met = state.get(key);
          return met ? 1 - met.lacking : table.resolve(key, '', 'prior');
        }),
      );
    },
  };
}
