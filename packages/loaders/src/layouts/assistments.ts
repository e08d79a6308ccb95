import type { Header } from '../table/header.js';
import type { Context } from './layout.js';
import { type Derived, type FieldColumns, type LongLayout, longLayout } from './long.js';

/** pandas writes the id 1 as 1.0 in a column that has gaps. */
const id = (text: string) => text.replace(/^(\d+)\.0+$/, '$1');
const JOINED_IDS = /^\d+(_\d+)+$/;

const ids = {
  id,
  concepts(text) {
    if (JOINED_IDS.test(text)) return text.split('_');
    return /^(noskill|NA|NULL)$/.test(text) ? [] : [id(text)];
  },
} satisfies Partial<LongLayout>;

/** Skills go by name. Some have none, and the "collapsed" 2009 file names only one of `1_13`. */
function skills(header: Header, at: FieldColumns, { options }: Context): Derived {
  const skillId = header.find('skill_id');
  if (skillId < 0 || at.concept === skillId || options.map?.concept !== undefined) return {};
  const collapsed = header.sample().some((row) => JOINED_IDS.test(row.text(skillId)));
  if (collapsed || /collapsed/.test(header.table.file)) {
    return { conceptColumn: () => skillId, origins: { concept: 'skill_id' } };
  }
  return {
    conceptColumn(row) {
      if (row.holds(skillId, '_')) {
        header.fail(
          `Line ${row.line} has several skills and one name. Add --map concept=skill_id.`,
        );
      }
      return row.isEmpty(at.concept) ? skillId : at.concept;
    },
  };
}

const problemLog = {
  learner: ['user_id'],
  item: ['problem_id'],
  score: ['correct'],
  duration: ['ms_first_response'],
  hints: ['hint_count'],
  attempts: ['attempt_count'],
};

export const assistments2009 = longLayout({
  name: 'assistments2009',
  title: 'ASSISTments 2009',
  signature: ['order_id', 'assistment_id', 'problem_id'],
  columns: { ...problemLog, concept: ['skill_name', 'skill_id'], order: ['order_id'] },
  durationUnit: 0.001,
  ...ids,
  derive: skills,
});

export const assistments2012 = longLayout({
  name: 'assistments2012',
  title: 'ASSISTments 2012',
  signature: ['problem_log_id', 'problem_id', 'start_time'],
  columns: {
    ...problemLog,
    concept: ['skill', 'skill_id'],
    time: ['start_time'],
    frustration: ['Average_confidence(FRUSTRATED)'],
    boredom: ['Average_confidence(BORED)'],
    confusion: ['Average_confidence(CONFUSED)'],
    concentration: ['Average_confidence(CONCENTRATING)'],
  },
  durationUnit: 0.001,
  ...ids,
  derive: skills,
});

export const assistments2015 = longLayout({
  name: 'assistments2015',
  title: 'ASSISTments 2015',
  signature: ['log_id', 'sequence_id'],
  columns: {
    learner: ['user_id'],
    concept: ['sequence_id'],
    score: ['correct'],
    order: ['log_id'],
  },
  ...ids,
});

export const assistments2017 = longLayout({
  name: 'assistments2017',
  title: 'ASSISTments 2017',
  signature: ['problemId', 'assistmentId', 'startTime', 'timeTaken'],
  columns: {
    learner: ['studentId', 'ITEST_id'],
    item: ['problemId'],
    concept: ['skill'],
    score: ['correct'],
    time: ['startTime'],
    duration: ['timeTaken'],
    hints: ['hintCount'],
    attempts: ['attemptCount'],
    frustration: ['confidence(FRUSTRATED)'],
    boredom: ['confidence(BORED)'],
    confusion: ['confidence(CONFUSED)'],
    concentration: ['confidence(CONCENTRATING)'],
  },
  epochUnit: 1000,
  ...ids,
});
