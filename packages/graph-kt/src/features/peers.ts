import { range } from '@knowtrace/core';
import type { Observed } from '../window/observe.js';

/** How an item was graded in training. */
export interface ItemNorm {
  readonly item: string;
  readonly answers: number;
  readonly mean: number;
  readonly square: number;
}

/** The norm under this name is that of all items. No item's name holds a NUL. */
const ALL_ITEMS = '\0';
/** A model keeps no norm of fewer answers, which would tell of single learners. */
const FEWEST_FOR_NORM = 10;
/** A norm counts for this many answers of a new cohort; that of all items, for 2. */
const NORM_WEIGHT = 20;

/** Each answer against the others on the same item, as of the end of some step. */
export class Peers {
  /** Item i has the answers in `order` from `starts[i]` up to `starts[i + 1]`, earliest first. */
  private readonly order: Int32Array;
  private readonly starts: Int32Array;

  constructor(private readonly observed: Observed) {
    const { item, items, at } = observed;
    this.order = range(item.length).sort((a, b) => item[a] - item[b] || at[a] - at[b] || a - b);
    this.starts = new Int32Array(items.length + 1);
    for (const i of item) this.starts[i + 1]++;
    for (let i = 0; i < items.length; i++) this.starts[i + 1] += this.starts[i];
  }

  /** The answers on an item in the first `cut` steps, earliest first. */
  answersOn(item: number, cut: number): Int32Array {
    let end = this.starts[item + 1];
    while (end > this.starts[item] && this.observed.at[this.order[end - 1]] > cut) end--;
    return this.order.subarray(this.starts[item], end);
  }

  norms(): ItemNorm[] {
    const own = this.observed.items.map((item, i) =>
      this.normOf(item, this.answersOn(i, Infinity)),
    );
    const kept = own.filter(({ answers }) => answers >= FEWEST_FOR_NORM);
    return [this.normOf(ALL_ITEMS, this.order), ...kept];
  }

  /** For each answer, (grade - the others' mean) / their deviation. Norms stand in for peers who are missing. */
  standing(cut: number, norms: ReadonlyMap<string, ItemNorm>): Float32Array {
    const { log, rows, items } = this.observed;
    const standing = new Float32Array(rows.length).fill(Number.NaN);
    const overall = norms.get(ALL_ITEMS) ?? this.normOf(ALL_ITEMS, this.order);
    items.forEach((name, item) => {
      const answers = this.answersOn(item, cut);
      const [own, norm] = [this.normOf(name, answers), norms.get(name)];
      const [prior, weight] = norm ? [norm, NORM_WEIGHT] : [overall, 2];
      const others = answers.length - 1 + weight;
      for (const a of answers) {
        const grade = log.grade[rows[a]];
        const mean = (own.mean * own.answers - grade + weight * prior.mean) / others;
        const square = (own.square * own.answers - grade ** 2 + weight * prior.square) / others;
        standing[a] = (grade - mean) / Math.sqrt(square - mean ** 2 + 0.01);
      }
    });
    return standing;
  }

  /**
   * For each answer: `lateness`, the time after the item's median in hundredths of the window, and
   * `queue`, the share of the item's answers that came before it.
   */
  timing(cut: number): { lateness: Float32Array; queue: Float32Array } {
    const { at, items, window, learners } = this.observed;
    const lateness = new Float32Array(at.length).fill(Number.NaN);
    const queue = lateness.slice();
    if (window.span === undefined || learners.length < 2) return { lateness, queue };
    for (let item = 0; item < items.length; item++) {
      const answers = this.answersOn(item, cut);
      if (answers.length < 2) continue;
      const median = at[answers[answers.length >> 1]];
      for (let first = 0, end = 0; first < answers.length; first = end) {
        while (end < answers.length && at[answers[end]] === at[answers[first]]) end++;
        for (let i = first; i < end; i++) {
          lateness[answers[i]] = (100 * (at[answers[i]] - median)) / window.steps;
          queue[answers[i]] = (first + end) / 2 / answers.length;
        }
      }
    }
    return { lateness, queue };
  }

  private normOf(item: string, answers: Int32Array): ItemNorm {
    const { log, rows } = this.observed;
    let [total, squares] = [0, 0];
    for (const a of answers) {
      total += log.grade[rows[a]];
      squares += log.grade[rows[a]] ** 2;
    }
    const count = answers.length;
    return { item, answers: count, mean: total / count, square: squares / count };
  }
}
