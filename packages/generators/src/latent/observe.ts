import type { Choice } from './choice.js';
import { History } from './history.js';
import type { LatentModel } from './model.js';
import type { Trails } from './units.js';

/** The times that one choice was made, grouped by learner: each factor's class, and the outcome. */
export class Observations {
  readonly classes: Int32Array[];
  readonly outcome: Uint8Array;
  readonly offsets: Int32Array;
  count = 0;
  private readonly share: number;

  /** Takes about `limit` of the rows, evenly spread. */
  constructor(
    readonly choice: Choice,
    trails: Trails,
    limit: number,
  ) {
    const rows = trails.grade.length;
    this.share = Math.min(limit / rows, 1);
    const room = Math.min(rows, Math.ceil(1.01 * limit) + 100);
    this.classes = choice.factors.map(() => new Int32Array(room));
    this.outcome = new Uint8Array(room);
    this.offsets = new Int32Array(trails.offsets.length);
  }

  add(row: number, history: History, outcome: number): void {
    if (!isChosen(row, this.share)) return;
    const { factors } = this.choice;
    for (let f = 0; f < factors.length; f++) this.classes[f][this.count] = factors[f].of(history);
    this.outcome[this.count++] = outcome;
  }
}

/** Picks a share of the numbers by the golden ratio, which no regular pattern in the data can match. */
export function isChosen(number: number, share: number): boolean {
  return (Math.imul(number, 0x9e3779b9) >>> 0) / 2 ** 32 < share;
}

/** Replays learners, and notes each choice that they made. `limitOf` caps the notes on a choice. */
export function observe(
  model: LatentModel,
  trails: Trails,
  limitOf: (choice: Choice) => number = () => Infinity,
): Observations[] {
  const { setting, choices, moves, longest } = model;
  const start = (choice: Choice) => new Observations(choice, trails, limitOf(choice));
  const [grade, stop, repeat] = [choices.grade, choices.stop, choices.repeat].map(start);
  const measures = choices.measures.map(start);
  const all = [grade, stop, repeat, ...measures];
  const values = model.measures.map((measure) => measure.valuesOf(trails));
  const history = new History(setting);
  const noteMeasure = (m: number, row: number) => {
    const band = setting.measures[m].bands.of(values[m][row]);
    measures[m].add(row, history, band);
    history.recordMeasure(m, band);
  };

  const timed = model.clock ? 1 : 0;
  for (let l = 1; l < trails.offsets.length; l++) {
    const end = trails.offsets[l];
    history.startLearner();
    for (let row = trails.offsets[l - 1]; row < end; row++) {
      const unit = trails.question[row];
      history.meet(unit);
      if (timed) noteMeasure(0, row);
      grade.add(row, history, setting.scales.bands.of(trails.grade[row]));
      history.recordGrade(trails.grade[row]);
      for (let m = timed; m < measures.length; m++) noteMeasure(m, row);
      if (history.answers < longest) stop.add(row, history, Number(row + 1 === end));
      if (row + 1 < end && moves.canRepeat(unit)) {
        repeat.add(row, history, Number(trails.question[row + 1] === unit));
      }
    }
    for (const observations of all) observations.offsets[l] = observations.count;
  }
  return all;
}
