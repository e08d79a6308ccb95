import type { Random } from '@knowtrace/core';
import { LogWriter } from '../log-writer.js';
import { History } from './history.js';
import { roundTo } from './measures.js';
import type { LatentModel } from './model.js';
import type { Trails } from './units.js';

const TRIES = 30;

/** The next unit, or -1 at the end of the path. */
function nextUnit(model: LatentModel, history: History, random: Random): number {
  const { choices, moves, returns } = model;
  const { unit } = history;
  if (history.answers >= model.longest || choices.stop.draw(history, random) === 1) return -1;
  if (moves.canRepeat(unit) && choices.repeat.draw(history, random) === 1) return unit;

  const odds = returns.odds[Number(history.returned)];
  let refused = -1;
  for (let i = 0; i < TRIES; i++) {
    const to = moves.draw(unit, (history.passes & 1) === 1, random);
    if (to < 0) break;
    if (to === unit) continue;
    if (random.uniform() < (history.hasMet(to) ? odds : 1 / odds)) return to;
    refused = to;
  }
  return returns.happen ? refused : -1;
}

/** Draws learners until those that `keep` accepts, by their grades, have given `answers` answers. */
export function walk(
  model: LatentModel,
  answers: number,
  random: Random,
  keep: (grades: Float64Array) => boolean = () => true,
): LogWriter {
  const { setting, choices, clock, measures } = model;
  const writer = new LogWriter(answers, model.longest, model.layout);
  const { grade, maxScore, time } = writer.columns;
  const columns = measures.map(({ name }) =>
    name === 'time' ? time : writer.columns.behaviour[name],
  );
  const history = new History(setting);
  const drawMeasure = (m: number) => {
    const band = choices.measures[m].draw(history, random);
    history.recordMeasure(m, band);
    return measures[m].bands.draw(band, random);
  };

  while (writer.rows < answers) {
    const first = writer.rows;
    let now = Number.NaN;
    history.startLearner();
    for (let unit = model.moves.draw(-1, false, random); unit >= 0; ) {
      const row = writer.addAnswer(unit);
      history.meet(unit);
      if (clock && time) {
        time[row] = clock.advance(now, unit, drawMeasure(0), random);
        if (!Number.isNaN(time[row])) now = time[row];
      }
      grade[row] = setting.scales.draw(unit, choices.grade.draw(history, random), random);
      if (maxScore) maxScore[row] = setting.syllabus.units[unit].maxScore;
      history.recordGrade(grade[row]);
      for (let m = clock ? 1 : 0; m < measures.length; m++) {
        const column = columns[m];
        if (column) column[row] = roundTo(drawMeasure(m), measures[m].step);
      }
      unit = nextUnit(model, history, random);
    }
    if (keep(grade.subarray(first, writer.rows))) writer.endLearner();
    else writer.dropLearner();
  }
  return writer;
}

/** A small sample, to set by trial what cannot be worked out. */
export function trial(model: LatentModel, answers: number, random: Random): Trails {
  return walk(model, answers, random).written();
}
