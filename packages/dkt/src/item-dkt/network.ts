import type { Question } from '@knowtrace/core';
import { TableRowsBuilder } from '@knowtrace/nn';
import type { BatchWriter, Network } from '../sequence/network.js';
import type { NetworkShape } from '../sequence/stored.js';
import { answersTo, type Difficulty, difficultyOf } from './difficulty.js';
import { foldOf } from './folds.js';
import { EVERYTHING, Keys, type QuestionKeys } from './keys.js';
import { ANSWER_WIDTH, forward, initialWeights, type Name } from './layers.js';
import { type Signal, standardise } from './signals.js';
import { TRACK_FEATURES, Track } from './track.js';

export interface ItemDktShape extends NetworkShape {
  readonly gradeLoss: 'huber' | 'squared';
  readonly gradeDeviation: number;
  readonly signals: readonly Signal[];
}

interface Code {
  readonly question: Question;
  readonly keys: QuestionKeys;
  /** The rows of the embedding tables that add up to the question. */
  readonly embedding: readonly { row: number; weight: number }[];
  /** By fold and retry, as far as needed. */
  readonly difficulties: Difficulty[];
}

/** A key with fewer answers has no embedding; an item's counts in full only well above `half`. */
const EMBEDDING_ANSWERS = { least: 30, half: 200 };
const DIFFICULTY_FEATURES = 4;
const RESULT_FEATURES = 5;

/** `sums` are those of `sumsByFold`; once trained, a network needs only the first. */
export function itemDktNetwork(
  shape: ItemDktShape,
  sums: readonly Float64Array[],
): Network<Name, Code, Track> {
  const { rightWrong, passMark, gradeLoss, gradeDeviation, signals } = shape;
  // A grade says more than a pass does, so its loss weighs more.
  const gradeWeight = gradeLoss === 'huber' ? 3 / gradeDeviation : 1.5 / gradeDeviation ** 2;
  const keys = new Keys(shape.questions);
  let embedded = 0;
  const rowOf = Int32Array.from({ length: keys.size }, (_, key) =>
    key === EVERYTHING || answersTo(sums[0], key) >= EMBEDDING_ANSWERS.least ? embedded++ : -1,
  );
  const sizes = {
    hidden: shape.hidden,
    dropout: shape.dropout,
    embedded,
    asked: DIFFICULTY_FEATURES + TRACK_FEATURES,
    answered: RESULT_FEATURES + signals.length,
    outputs: rightWrong ? 1 : 2,
  };
  const trained = sums.length === 1;
  const questions = new TableRowsBuilder(embedded, trained ? shape.hidden : undefined);
  const answers = new TableRowsBuilder(2 * embedded, trained ? ANSWER_WIDTH : undefined);

  function encode(question: Question): Code {
    const own = keys.of(question);
    const embedding = [{ row: rowOf[EVERYTHING], weight: 1 }];
    for (const key of own.concepts)
      embedding.push({ row: rowOf[key], weight: 1 / own.concepts.length });
    if (own.item !== undefined) {
      const count = answersTo(sums[0], own.item);
      embedding.push({ row: rowOf[own.item], weight: count / (count + EMBEDDING_ANSWERS.half) });
    }
    return {
      question,
      keys: own,
      embedding: embedding.filter(({ row }) => row >= 0),
      difficulties: [],
    };
  }

  function batch(rows: number): BatchWriter<Name, Code, Track> {
    const asked = new Float32Array(rows * sizes.asked);
    const answered = new Float32Array(rows * sizes.answered);
    const baseline = new Float32Array(rows * sizes.outputs);
    let row = -1;
    let retry: number;
    let difficulty: Difficulty;
    return {
      ask(track, code) {
        const at = ++row * sizes.asked;
        retry = Number(track.describe(code.question, asked, at + DIFFICULTY_FEATURES));
        difficulty = code.difficulties[2 * track.fold + retry] ??= difficultyOf(
          sums[track.fold],
          code.keys,
          retry,
        );
        asked[at] = difficulty.gradeLogit;
        asked[at + 1] = difficulty.conceptLogit;
        asked[at + 2] = (2 * difficulty.adjusted) / gradeDeviation;
        asked[at + 3] = difficulty.evidence;
        baseline[row * sizes.outputs] = difficulty.gradeLogit;
        if (!rightWrong) baseline[2 * row + 1] = difficulty.passLogit;
        for (const part of code.embedding) questions.add(part.row, part.weight);
        questions.endRow();
      },

      answer(track, code, outcome) {
        const passed = outcome.grade >= passMark;
        const surprise = (outcome.grade - difficulty.expected) / gradeDeviation;
        const time = outcome.time ?? Number.NaN;
        let at = row * sizes.answered;
        answered[at++] = surprise;
        answered[at++] = passed ? 0.5 : -0.5;
        answered[at++] = difficulty.gradeLogit;
        answered[at++] = (2 * difficulty.adjusted) / gradeDeviation;
        answered[at++] = retry;
        for (const signal of signals) {
          answered[at++] = standardise(
            signal,
            signal.name === 'gap' ? time - track.time : (outcome[signal.name] ?? Number.NaN),
          );
        }
        for (const part of code.embedding) {
          answers.add(2 * part.row, part.weight);
          answers.add(2 * part.row + 1, part.weight * surprise);
        }
        answers.endRow();
        track.add(code.question, {
          passed,
          surprise,
          grade: (outcome.grade - shape.meanGrade) / gradeDeviation,
        });
        track.time = time;
      },

      finish: () =>
        forward(sizes, {
          questions: questions.finish(),
          answers: answers.finish(),
          asked,
          answered,
          baseline,
        }),
    };
  }

  return {
    hidden: shape.hidden,
    passShift: 0,
    initialWeights: (random) => initialWeights(sizes, random),
    encode,
    startTrack: (learner) => new Track(learner === undefined ? 0 : foldOf(learner)),
    batch,
    targets: (grades) =>
      rightWrong
        ? [{ loss: 'crossEntropy', values: grades, weight: 1 }]
        : [
            { loss: gradeLoss, values: grades, weight: gradeWeight },
            {
              loss: 'crossEntropy',
              values: grades.map((grade) => Number(grade >= passMark)),
              weight: 1,
            },
          ],
  };
}
