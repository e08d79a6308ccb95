import type { OnProgress, Random } from '@knowtrace/core';
import { LogWriter } from '../log-writer.js';
import { History } from './choices/history.js';
import { roundTo } from './measures.js';
import type { LatentModel } from './model.js';
import { DEAD_END, RARE_MOVE } from './paths/moves.js';
import type { Trails } from './trails.js';

const TRIES = 30;
const ANSWERS_PER_REPORT = 10_000;

function firstUnit({ moves }: LatentModel, history: History, random: Random): number {
  const to = moves.draw(history.departure, random);
  return to === RARE_MOVE ? moves.backOff(-1, true, random) : to;
}

/** The next unit, or `DEAD_END` where the path ends. */
function nextUnit(model: LatentModel, history: History, random: Random): number {
  const { choices, moves, returns, longest } = model;
  const { unit } = history;
  if (history.form.answers >= longest || choices.stop.draw(history, random) === 1) return DEAD_END;
  if (moves.canRepeat(unit) && choices.repeat.draw(history, random) === 1) return unit;

  const odds = returns.odds[Number(history.returned)];
  let refused = DEAD_END;
  let leaves: boolean | undefined;
  for (let i = 0; i < TRIES; i++) {
    let to = moves.draw(history.departure, random);
    if (to === RARE_MOVE) {
      // A refusal is of the unit only, until it looks as if the group has nothing to offer.
      if (leaves === undefined || i > TRIES / 2) leaves = choices.leave.draw(history, random) === 1;
      to = moves.backOff(unit, leaves, random);
    }
    if (to === DEAD_END) break;
    if (to === unit) continue;
    if (random.uniform() < (history.results.has(to) ? odds : 1 / odds)) return to;
    refused = to;
  }
  return returns.happen ? refused : DEAD_END;
}

interface WalkOptions {
  /** Accepts or refuses a drawn learner, by their grades. */
  readonly keep?: (grades: Float64Array) => boolean;
  readonly onProgress?: OnProgress;
}

/** Draws learners until those that are kept have given `answers` answers. */
export function walk(
  model: LatentModel,
  answers: number,
  random: Random,
  { keep, onProgress }: WalkOptions = {},
): LogWriter {
  const { syllabus, scales, choices, clock, measures } = model;
  const writer = new LogWriter(answers, model.longest, model.layout);
  const { grade, maxScore, time } = writer.columns;
  const columns = measures.map(({ name }) =>
    name === 'time' ? time : writer.columns.behaviour[name],
  );
  const drawBand = (m: number, history: History) => {
    const band = choices.measures[m].draw(history, random);
    history.recordMeasure(m, band);
    return band;
  };

  let nextReport = 0;
  while (writer.rows < answers) {
    const first = writer.rows;
    if (first >= nextReport) {
      onProgress?.({ label: 'Drawing answers', done: first, total: answers });
      nextReport = first + ANSWERS_PER_REPORT;
    }
    const history = new History(model);
    for (let unit = firstUnit(model, history, random); unit !== DEAD_END; ) {
      const row = writer.addAnswer(unit);
      history.meet(unit);
      if (clock && time) {
        time[row] = clock.advance(history.time, unit, drawBand(0, history), random);
        history.recordTime(time[row]);
      }
      grade[row] = scales.draw(unit, choices.grade.draw(history, random), random);
      if (maxScore) maxScore[row] = syllabus.units[unit].maxScore;
      history.recordGrade(grade[row]);
      for (let m = clock ? 1 : 0; m < measures.length; m++) {
        const column = columns[m];
        if (column)
          column[row] = roundTo(
            measures[m].bands.draw(drawBand(m, history), random),
            measures[m].step,
          );
      }
      unit = nextUnit(model, history, random);
    }
    if (!keep || keep(grade.subarray(first, writer.rows))) writer.endLearner();
    else writer.dropLearner();
  }
  return writer;
}

/** A small sample, to set by trial what cannot be worked out. */
export function trial(model: LatentModel, answers: number, random: Random): Trails {
  return walk(model, answers, random).written();
}
