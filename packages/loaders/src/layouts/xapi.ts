import type { Row } from '../table/row.js';
import { longLayout } from './long.js';
import { actorOf, durationOf, type Property, scoreOf } from './xapi-statement.js';

export const xapi = longLayout({
  name: 'xapi',
  title: 'xAPI statements',
  signature: ['verb.id', 'object.id'],
  columns: {
    item: ['object.id'],
    concept: ['context.contextActivities.parent', 'context.contextActivities.parent.id'],
    time: ['timestamp', 'stored'],
  },
  wholeAnswers: true,

  derive(header, _at, { collector }) {
    const columns = new Map(header.names.map((name, column) => [name, column]));
    const of =
      (row: Row): Property =>
      (path) =>
        row.text(columns.get(path) ?? row.count);
    return {
      learner: (row) => actorOf(of(row)),
      skip(row) {
        if (!of(row)('verb.id').endsWith('/voided')) return undefined;
        collector.notes.add(
          'Some statements void others. If the export still holds those, they are read.',
        );
        return 'voiding statement';
      },
      score: (row) => scoreOf(of(row), header.place(row))[0],
      maxScore: (row) => scoreOf(of(row), header.place(row))[1],
      duration: (row) => durationOf(of(row)),
      origins: {
        learner: 'actor',
        score: 'result.score, or result.success',
        duration: 'result.duration',
      },
    };
  },
});
