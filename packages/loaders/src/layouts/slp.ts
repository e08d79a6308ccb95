import { splitConcepts } from '@knowtrace/core';
import { isMissing } from '../values/words.js';
import { longLayout } from './long.js';

const known = (text: string) => (text === 'n.a.' ? '' : text);

export const slp = longLayout({
  name: 'slp',
  title: 'SLP',
  signature: ['student_id', 'question_id', 'full_score', 'time_access'],
  columns: {
    learner: ['student_id'],
    item: ['question_id'],
    concept: ['concept'],
    score: ['score'],
    max_score: ['full_score'],
    time: ['time_access'],
  },
  id: known,
  concepts: (text) => splitConcepts(known(text)),
  derive: (_, at, { options }) => ({
    skip: (row) =>
      !options.maxScore && isMissing(row.text(at.max_score)) ? 'no maximum' : undefined,
  }),
});
