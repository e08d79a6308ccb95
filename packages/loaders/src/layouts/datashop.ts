import { longLayout } from './long.js';

/** DataShop adds these two models to every data set; they say nothing of what a step tests. */
const AUTOMATIC_MODELS = ['kcsinglekc', 'kcuniquestep'];

export const datashop = longLayout({
  name: 'datashop',
  title: 'DataShop or KDD Cup student-step',
  signature: ['Anon Student Id', 'Problem Name', 'Step Name'],
  columns: {
    learner: ['Anon Student Id'],
    item: ['Problem Name'],
    concept: ['KC(Default)'],
    score: ['Correct First Attempt', 'First Attempt'],
    time: ['First Transaction Time', 'Step Start Time'],
    duration: ['Step Duration (sec)'],
    hints: ['Hints'],
  },
  concepts: (text) => text.split('~~'),

  derive(header, at) {
    const step = header.require('Step Name');
    const anyModel = header.keys.findIndex(
      (key, column) =>
        /^kc ?\(/i.test(header.names[column]) && key && !AUTOMATIC_MODELS.includes(key),
    );
    const model = at.concept < 0 ? anyModel : at.concept;
    return {
      item: (row) => (row.isEmpty(at.item) ? '' : `${row.text(at.item)} / ${row.text(step)}`),
      conceptColumn: () => model,
      origins: { item: 'Problem Name / Step Name', concept: header.names[model] },
    };
  },
  // Asking for a hint first counts as a wrong first attempt.
  scoreWords: { hint: 0, unknown: Number.NaN, study: Number.NaN },
});
