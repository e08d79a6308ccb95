import { filterAnswers, seededRandom, splitLearners } from '@knowtrace/core';
import { catalogueOf, simulateCohort, simulateCourse } from '@knowtrace/generators';
import { trainRiskModel } from '@knowtrace/graph-kt';
import { getModel } from '@knowtrace/models';
import { Recommender } from '@knowtrace/recommend';
import { riskReport } from '@knowtrace/report';
import { showProgress } from '../progress.js';
import type { DemoFlow } from './flow.js';

const CONCEPT = 'fractions';
const CAPACITY = 8;

export const riskFlow: DemoFlow = {
  command: `risk train answers.csv --concept ${CONCEPT} --out risk.model`,
  async run({ seed, threads }) {
    // Labels come from later answers on the concept, so this cohort studies for longer.
    const course = { concepts: 4, items: 48, seed };
    const cohort = simulateCohort({ ...course, learners: 500, answersPerLearner: 60 });
    const { kept: earlier, held } = splitLearners(cohort, 0.2, seededRandom(seed));
    const options = { concept: CONCEPT, seed, threads, onProgress: showProgress };
    const { model, assessment } = await trainRiskModel(earlier, options);

    const { until = Infinity } = assessment.window;
    const current = filterAnswers(held, (row) => Number(held.time?.[row]) <= until);
    const ranking = model.rank(current, { top: CAPACITY, explain: CAPACITY, follow: CAPACITY });
    const tracer = await (await getModel('elo')).fit(earlier, { seed, threads });
    const recommender = new Recommender(tracer, { catalogue: catalogueOf(simulateCourse(course)) });
    const first = ranking.learners.slice(0, 3).map(({ learner }) => learner);
    return riskReport({
      ranking,
      graphs: model.graphs(current),
      source: 'A simulated class halfway through its course',
      assessment,
      advice: [...recommender.recommendFor(current, first, { concept: CONCEPT, count: 3 })],
    });
  },
};
