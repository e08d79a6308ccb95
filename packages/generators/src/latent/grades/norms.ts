import type { Bands } from '../bands.js';
import type { Census, Counts } from '../census.js';
import type { Trails } from '../trails.js';
import type { Syllabus } from '../units.js';

/** What grade is usual, at `2 × unit + 1` straight after the same unit and otherwise at `2 × unit`. */
export interface Norms {
  readonly mean: Float64Array;
  readonly sd: Float64Array;
  /** 1 where full marks are common, as on quizzes, which tell less of essays than of each other. */
  readonly kind: Uint8Array;
  /** The counts of each band that they come from. */
  readonly counts: Counts;
}

/** The place in the norms of a row, whose learner's rows begin at `start`. */
export function attemptAt({ question }: Trails, start: number, row: number): number {
  return 2 * question[row] + Number(row > start && question[row] === question[row - 1]);
}

const COMMON_FULL_MARKS = 0.1;

export function fitNorms(trails: Trails, { units }: Syllabus, bands: Bands, census: Census): Norms {
  const { offsets, grade } = trails;
  const outcomes = bands.count - 1;
  const size = 2 * units.length;
  const counts = census.table('grade by attempt', offsets, size * outcomes, (start, end, add) => {
    for (let row = start; row < end; row++) {
      add(attemptAt(trails, start, row) * outcomes + bands.of(grade[row]));
    }
  });

  const middles = Array.from({ length: outcomes }, (_, band) => bands.at(band, 0.5));
  const moments = (from: number, to: number) => {
    let [weight, first, second] = [0, 0, 0];
    for (let cell = from * outcomes; cell < to * outcomes; cell++) {
      const count = Math.max(counts.values[cell] - counts.noise, 0);
      weight += count;
      first += count * middles[cell % outcomes];
      second += count * middles[cell % outcomes] ** 2;
    }
    return { weight, first, second };
  };
  // Each unit's figures lean towards those of all units, the more so the less is known of it.
  const all = moments(0, size);
  const prior = 5 + 3 * counts.noise;
  const lean = prior / Math.max(all.weight, 1);
  const [mean, sd] = [new Float64Array(size), new Float64Array(size)];
  const kind = new Uint8Array(size);
  for (let i = 0; i < size; i++) {
    const { weight, first, second } = moments(i, i + 1);
    mean[i] = (first + lean * all.first) / (weight + prior);
    const variance = (second + lean * all.second) / (weight + prior) - mean[i] ** 2;
    sd[i] = Math.sqrt(Math.max(variance, 1e-4));
    kind[i] = Number(counts.values[(i + 1) * outcomes - 1] > COMMON_FULL_MARKS * (weight + prior));
  }
  return { mean, sd, kind, counts };
}
