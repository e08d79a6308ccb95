import type { LatentModel, Yardstick } from '../model.js';
import type { Trails } from '../trails.js';
import type { Choice } from './choice.js';
import { History } from './history.js';
import { Observations } from './observations.js';

export interface ObserveOptions {
  /** Caps the notes on a choice. */
  readonly limitOf?: (choice: Choice) => number;
  readonly yardstickOf?: (learner: number) => Yardstick;
}

/** Replays learners, and notes each choice that they made. */
export function observe(
  model: LatentModel,
  trails: Trails,
  { limitOf = () => Infinity, yardstickOf }: ObserveOptions = {},
): Observations[] {
  const { choices, moves, longest } = model;
  const { units } = model.syllabus;
  const all = [choices.grade, choices.stop, choices.repeat, choices.leave, ...choices.measures].map(
    (choice) => new Observations(choice, trails, limitOf(choice)),
  );
  const [grade, stop, repeat, leave, ...measures] = all;
  const values = model.measures.map((measure) => measure.valuesOf(trails));
  const noteMeasure = (m: number, row: number, history: History) => {
    const band = model.measures[m].bands.of(values[m][row]);
    measures[m].add(row, history, band);
    history.recordMeasure(m, band);
  };

  for (let l = 0; l + 1 < trails.offsets.length; l++) {
    const end = trails.offsets[l + 1];
    const history = new History(model, yardstickOf?.(l));
    for (let row = trails.offsets[l]; row < end; row++) {
      const unit = trails.question[row];
      history.meet(unit);
      if (trails.time) {
        noteMeasure(0, row, history);
        history.recordTime(trails.time[row]);
      }
      grade.add(row, history, model.scales.bands.of(trails.grade[row]));
      history.recordGrade(trails.grade[row]);
      for (let m = model.clock ? 1 : 0; m < measures.length; m++) noteMeasure(m, row, history);
      if (history.form.answers < longest) stop.add(row, history, Number(row + 1 === end));
      if (row + 1 === end) break;

      const next = trails.question[row + 1];
      if (moves.canRepeat(unit)) repeat.add(row, history, Number(next === unit));
      if (moves.backsOff && next !== unit && moves.numberOf(unit, next) < 0) {
        leave.add(row, history, Number(units[next].group !== units[unit].group));
      }
    }
    for (const observations of all) observations.offsets[l + 1] = observations.count;
  }
  return all;
}
