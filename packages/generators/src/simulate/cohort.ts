import { BEHAVIOUR_COLUMNS, type Log, type Random, seededRandom } from '@knowtrace/core';
import { LogWriter } from '../log-writer.js';
import { type Course, type CourseOptions, checkCounts, simulateCourse } from './course.js';
import { SimulatedLearner } from './learner.js';

export interface CohortOptions extends CourseOptions {
  readonly learners: number;
  /** The mean; each learner gives between half and one and a half times as many. The default is 50. */
  readonly answersPerLearner?: number;
}

const ANSWERS_PER_SITTING = 6;
const REVISION_SHARE = 0.25;

/** Works through the concepts in sittings: mostly the next in order, at times an earlier one. */
function study(course: Course, length: number, random: Random, writer: LogWriter): void {
  // A very long path takes smaller steps, so that it fits a school year and not all is mastered.
  const stride = Math.min(1, 300 / length);
  const learner = new SimulatedLearner(course, random, stride);
  const { concepts } = course;
  // Someone with too few answers for the whole course takes a stretch of it.
  const span = Math.min(concepts.length, Math.max(8, Math.ceil(length / ANSWERS_PER_SITTING)));
  const first = random.int(concepts.length - span + 1);
  const { grade, maxScore, time, behaviour } = writer.columns;
  let concept = first;
  for (let step = 0; step < length; step++) {
    const reached = Math.floor((step * span) / length);
    if (random.int(ANSWERS_PER_SITTING) === 0) {
      learner.rest((1 + 6 * random.uniform() ** 2) * stride);
      concept = first + (random.uniform() < REVISION_SHARE ? random.int(reached + 1) : reached);
    } else if (reached > Math.floor(((step - 1) * span) / length)) {
      concept = first + reached;
    }
    const { items } = concepts[concept];
    const item = items[random.int(items.length)];
    const answer = learner.answer(item);
    const row = writer.addAnswer(item);
    grade[row] = answer.grade;
    if (maxScore) maxScore[row] = answer.maxScore;
    if (time) time[row] = answer.time;
    for (const name of BEHAVIOUR_COLUMNS) {
      const column = behaviour[name];
      if (column) column[row] = answer[name];
    }
  }
  writer.endLearner();
}

/**
 * A simulated cohort with abilities, item difficulties, learning, forgetting, partial credit and
 * every optional column. One seed gives one log.
 */
export function simulateCohort(options: CohortOptions): Log {
  const { learners, answersPerLearner = 50, seed = 0 } = options;
  checkCounts({ learners, 'answers per learner': answersPerLearner });
  const course = simulateCourse(options);
  const random = seededRandom(seed, 2);
  const half = Math.floor(answersPerLearner / 2);
  const writer = new LogWriter(learners * answersPerLearner, learners * half, {
    maxScore: true,
    timeKind: 'date',
    behaviour: BEHAVIOUR_COLUMNS,
  });
  for (let l = 0; l < learners; l++) {
    study(course, answersPerLearner - half + random.int(2 * half + 1), random, writer);
  }
  return writer.finish(course.items, 'learner-');
}
