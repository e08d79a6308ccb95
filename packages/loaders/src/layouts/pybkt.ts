import { longLayout } from './long.js';
import { USUAL_COLUMNS } from './table.js';

export const pybkt = longLayout({
  name: 'pybkt',
  title: "pyBKT's table",
  signature: ['order_id', 'user_id', 'skill_name', 'correct'],
  columns: { ...USUAL_COLUMNS, learner: ['user_id'], concept: ['skill_name'], score: ['correct'] },
  concepts: (text) => [text],
  scoreWords: { '-1': Number.NaN },
});
