import { NumberReader } from '../values/numbers.js';
import { isMissing } from '../values/words.js';
import type { Context } from './layout.js';
import { longLayout } from './long.js';

async function readTopics({ sideTable, collector }: Context) {
  const topics = new Map<string, string[]>();
  const found = await sideTable(
    { name: /^junyi_Exercise_table\./i, columns: ['name', 'topic'] },
    ([name, topic]) => topics.set(name, isMissing(topic) ? [] : [topic]),
  );
  if (!found) collector.notes.add('There are no concepts, as junyi_Exercise_table.csv is missing.');
  return topics;
}

export const junyi2015 = longLayout({
  name: 'junyi2015',
  title: 'Junyi Academy 2015',
  signature: ['exercise', 'problem_number', 'time_done'],
  companions: /^(junyi_Exercise_table|relationship_annotation)/i,
  columns: {
    learner: ['user_id'],
    item: ['exercise'],
    score: ['correct'],
    time: ['time_done'],
    duration: ['time_taken'],
    hints: ['count_hints'],
    attempts: ['count_attempts'],
  },
  epochUnit: 0.001,

  async derive(_header, _at, context) {
    const topics = await context.once('junyi topics', () => readTopics(context));
    return {
      conceptsOfItem: (item) => topics.get(item) ?? [],
      origins: { concept: topics.size > 0 ? 'topic in junyi_Exercise_table.csv' : undefined },
    };
  },
});

export const junyi2019 = longLayout({
  name: 'junyi2019',
  title: 'Junyi Academy 2018–19',
  signature: ['timestamp_TW', 'ucid', 'upid', 'problem_number'],
  companions: /^Info_(Content|UserData)\./i,
  columns: {
    learner: ['uuid'],
    item: ['upid'],
    concept: ['ucid'],
    score: ['is_correct'],
    time: ['timestamp_TW'],
    duration: ['total_sec_taken'],
    hints: ['used_hint_cnt'],
    attempts: ['total_attempt_cnt'],
  },

  derive(header, at, { collector }) {
    const numbers = new NumberReader(header, [], 'point');
    const position = header.require('problem_number');
    return {
      // Times are rounded to 15 minutes, so the position in the exercise orders the ties.
      time: (row) =>
        collector.times.read(header, numbers, row, at.time) + (numbers.read(row, position) || 0),
      origins: { time: 'timestamp_TW, plus problem_number milliseconds' },
    };
  },
});
