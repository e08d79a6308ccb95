import {
  clamp,
  concatLogs,
  filterAnswers,
  isRightWrong,
  selectLearners,
  takeRows,
} from '@knowtrace/core';

/** Three random, separate samples of one population. The "synthetic" one is a fresh sample. */
export function freshSamples(population, sizes, random) {
  const order = random.permutation(population.learners.length);
  const [real, holdout, synthetic] = sizes.map((size, part) => {
    const start = sizes.slice(0, part).reduce((a, b) => a + b, 0);
    return selectLearners(population, order.subarray(start, start + size));
  });
  return { real, holdout, synthetic };
}

const isEarly = ({ offsets }, row, l) => 2 * row < offsets[l] + offsets[l + 1];

/** Ways to disguise copied learners. */
export const DISGUISES = {
  'as they are': (log) => log,
  'first half': (log) => filterAnswers(log, (row, l) => isEarly(log, row, l)),
  'second half': (log) => filterAnswers(log, (row, l) => !isEarly(log, row + 0.5, l)),
  shuffled(log, random) {
    const rows = new Int32Array(log.grade.length);
    log.learners.forEach((_, l) => {
      const [start, end] = log.offsets.subarray(l);
      rows.set(
        random.permutation(end - start).map((position) => start + position),
        start,
      );
    });
    return { ...log, ...takeRows(log, rows) };
  },
  'items renamed': (log) => ({
    ...log,
    questions: log.questions.map(({ item }) => ({ item: `other ${item}`, concepts: [] })),
  }),
  'with noise'(log, random) {
    const flip = (grade) => (random.uniform() < 0.05 ? 1 - grade : grade);
    const blur = (grade) => clamp(grade + 0.03 * random.normal(), 0, 1);
    return { ...log, grade: log.grade.map(isRightWrong(log) ? flip : blur) };
  },
};

/** Replaces a share of the synthetic learners with disguised real ones, under new ids. */
export function plantCopies({ real, holdout, synthetic }, share, disguise, random) {
  const count = Math.round(share * synthetic.learners.length);
  const pick = (log, size) =>
    selectLearners(log, random.permutation(log.learners.length).subarray(0, size));
  const mixed = concatLogs([
    disguise(pick(real, count), random),
    pick(synthetic, synthetic.learners.length - count),
  ]);
  return {
    real,
    holdout,
    synthetic: { ...mixed, learners: mixed.learners.map((_, l) => `s${l}`) },
  };
}
