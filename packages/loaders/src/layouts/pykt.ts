import type { Layout } from './layout.js';
import { sequenceAdder } from './sequence.js';

const COLUMNS = {
  learner: 'uid',
  item: 'questions',
  concept: 'concepts',
  score: 'responses',
  time: 'timestamps',
  duration: 'usetimes',
};

/** The tables that pyKT's preprocessing writes: a row is a learner, or a window of one. */
export const pykt: Layout = {
  name: 'pykt',
  title: "pyKT's table",
  matches: (header) => header.has('uid', 'responses') && header.find('questions', 'concepts') >= 0,

  async read(header, { collector }) {
    const { file } = header.table;
    collector.begin({ file }, true);
    const add = sequenceAdder(collector, file, true);
    const columns = [...Object.values(COLUMNS), 'selectmasks'].map((name) => header.pick(name));
    await header.each(1 + Math.max(...columns), (row) => {
      const [, items, concepts, answers = [], times, durations, mask] = columns.map((column) =>
        column < 0 || row.isEmpty(column) ? undefined : row.text(column).split(','),
      );
      const learner = row.text(columns[0]);
      add({ learner, items, concepts, answers, times, durations, mask }, row.line);
    });
    return {
      columns: Object.fromEntries(Object.entries(COLUMNS).filter(([, name]) => header.has(name))),
      unused: header.names.filter((_, column) => !columns.includes(column)),
    };
  },
};
