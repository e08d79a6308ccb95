import { type Log, Vocabulary } from '@knowtrace/core';

const MAX_TRIES = 20;
const CONCEPTS_SHOWN = 6;
/** A mean of fewer answers is mostly noise. */
const MIN_ANSWERS = 10;

export interface CurvePoint {
  /** 1 for a learner's first try at the concept. */
  readonly attempt: number;
  readonly answers: number;
  readonly observed: number;
  /** The mean expected grade of each model, in the order given. */
  readonly expected: readonly number[];
}

export interface LearningCurve {
  /** `null` for all concepts together. */
  readonly concept: string | null;
  readonly points: readonly CurvePoint[];
}

/**
 * The mean grade by tries at a concept, beside what models expected: for all concepts together,
 * then for the most practised ones. Answers without a concept count as one concept.
 */
export function learningCurves(log: Log, expected: readonly Float64Array[]): LearningCurve[] {
  const names = new Vocabulary();
  const keys = log.questions.map(({ concepts }) =>
    (concepts.length > 0 ? concepts : ['']).map((name) => names.add(name)),
  );
  const answers = new Int32Array(names.size);
  for (const question of log.question) for (const key of keys[question]) answers[key]++;
  const shown = [...answers.keys()]
    .filter((key) => names.size > 1 && names.names[key] !== '')
    .sort((a, b) => answers[b] - answers[a])
    .slice(0, CONCEPTS_SHOWN);

  // For each curve and try: the count, then the sum of each column.
  const columns = [log.grade, ...expected];
  const emptySums = () =>
    Array.from({ length: MAX_TRIES }, () => new Float64Array(1 + columns.length));
  const overall = emptySums();
  const byKey = new Map(shown.map((key) => [key, emptySums()]));
  const add = (sums: Float64Array | undefined, row: number) => {
    if (!sums) return;
    sums[0]++;
    for (let c = 0; c < columns.length; c++) sums[c + 1] += columns[c][row];
  };
  for (let l = 0; l < log.learners.length; l++) {
    const tries = new Map<number, number>();
    for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
      for (const key of keys[log.question[row]]) {
        const earlier = tries.get(key) ?? 0;
        tries.set(key, earlier + 1);
        add(overall[earlier], row);
        add(byKey.get(key)?.[earlier], row);
      }
    }
  }

  const toPoints = (table: Float64Array[]) =>
    table
      .map(([count, grades, ...sums], earlier) => ({
        attempt: earlier + 1,
        answers: count,
        observed: grades / count,
        expected: sums.map((total) => total / count),
      }))
      .filter((point) => point.answers >= MIN_ANSWERS);
  return [
    { concept: null, points: toPoints(overall) },
    ...[...byKey].map(([key, table]) => ({ concept: names.names[key], points: toPoints(table) })),
  ].filter(({ points }) => points.length > 1);
}
