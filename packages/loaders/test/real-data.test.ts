import { join } from 'node:path';
import { loadLog, summariseLog, writeLog } from '@knowtrace/loaders';
import { expect } from 'vitest';
import { dataPath, realDataTest, scratchFolder } from '../../../test/support.js';

/** Answers, learners, items and concepts, counted apart in Python. */
const COUNTS = {
  oulad: [173_739, 23_351, 188, 7],
  'formats/assistments2009.csv': [10_791, 902, 678, 2],
  'formats/assistments2017.csv': [1500, 881, 923, 80],
  'formats/datashop_student_step.tsv.gz': [18_220, 11, 12_559, 184],
  'formats/ednet': [1082, 1, 926, 171],
  'formats/eedi': [74_891, 615, 942, 57],
  'formats/moodle_quiz_grades.csv': [3529, 272, 9, 0],
  'formats/sequences_3line.csv': [36_412, 66, 0, 1203],
  'formats/sequences_4line.csv': [52_003, 830, 12_947, 110],
};

for (const [name, counts] of Object.entries(COUNTS)) {
  realDataTest(
    `${name} loads with no option, and converts without change`,
    async () => {
      const { log } = await loadLog(dataPath(name));
      const { interactions, learners, items, concepts } = summariseLog(log);
      expect([interactions, learners, items, concepts]).toEqual(counts);
      const file = join(scratchFolder(), 'own.csv');
      await writeLog(file, log);
      expect((await loadLog(file)).log).toEqual(log);
    },
    60_000,
  );
}

realDataTest('a Canvas export without learners is recognised', async () => {
  const { log, report } = await loadLog(dataPath('formats/canvas_header.csv'));
  expect([log.learners.length, report.sources[0].format]).toEqual([0, 'canvas']);
});
