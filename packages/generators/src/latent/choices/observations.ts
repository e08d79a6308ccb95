import type { Counts } from '../census.js';
import { isChosen, type Trails } from '../trails.js';
import type { Choice } from './choice.js';
import { classOf } from './factor.js';
import type { History } from './history.js';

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
    for (let f = 0; f < factors.length; f++)
      this.classes[f][this.count] = classOf(factors[f], history);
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
