import type { Counts } from './census.js';
import type { Choice } from './choice.js';
import { History } from './history.js';
import type { LatentModel, Yardstick } from './model.js';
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

  /** The place of an observation in the weights of factor `f`. */
  cellOf(f: number, i: number): number {
    return this.classes[f][i] * this.choice.outcomes + this.outcome[i];
  }

  /** For each factor, exactly how often each outcome was chosen in each class. */
  tabulate(): Counts[] {
    return this.choice.weights.map(({ length }, f) => {
      const values = new Float64Array(length);
      for (let i = 0; i < this.count; i++) values[this.cellOf(f, i)]++;
      return { values, noise: 0 };
    });
  }
}

/** Picks a share of the numbers by the golden ratio, which no regular pattern in the data can match. */
export function isChosen(number: number, share: number): boolean {
  return (Math.imul(number, 0x9e3779b9) >>> 0) / 2 ** 32 < share;
}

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
