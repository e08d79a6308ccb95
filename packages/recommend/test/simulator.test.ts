import { mean, seededRandom } from '@knowtrace/core';
import {
  catalogueOf,
  SimulatedLearner,
  simulateCohort,
  simulateCourse,
} from '@knowtrace/generators';
import { getModel } from '@knowtrace/models';
import { Recommender } from '@knowtrace/recommend';
import { expect, test } from 'vitest';

const [LEARNERS, PLACEMENT, EXERCISES] = [200, 12, 20];
const CONCEPT = 'fractions';

/** For each way of choosing, each simulated learner's gain in true knowledge. */
async function gainsOn(seed) {
  const options = { seed, concepts: 4, items: 120 };
  const course = simulateCourse(options);
  const model = await (await getModel('elo')).fit(simulateCohort({ ...options, learners: 400 }));
  const concept = course.concepts.findIndex(({ name }) => name === CONCEPT);
  const own = course.concepts[concept].items;
  const easiest = own.toSorted((a, b) => course.items[a].difficulty - course.items[b].difficulty);
  const follow = (recommender) => (learner) =>
    recommender
      .recommend(learner, { concept: CONCEPT })
      .map(({ item }) => course.items.findIndex((other) => other.item === item));
  const choices = {
    random: (_learner, _turn, random) => [own[random.int(own.length)]],
    easiestFirst: (_learner, turn) => [easiest[turn]],
    recommended: follow(new Recommender(model)),
    withCatalogue: follow(new Recommender(model, { catalogue: catalogueOf(course) })),
  };

  return Object.entries(choices).map(([name, choose]) => {
    const gains = Array.from({ length: LEARNERS }, (_, l) => {
      const random = seededRandom(seed, 100 + l);
      const simulated = new SimulatedLearner(course, random);
      const learner = { state: model.start(), recent: [] };
      const answer = (item) => {
        learner.recent.push(simulated.answer(item));
        model.advance([{ state: learner.state, answers: learner.recent.slice(-1) }]);
      };
      for (let turn = 0; turn < PLACEMENT; turn++) answer(random.int(course.items.length));
      // The syllabus is a chain up to the concept.
      const knowledge = () => Array.from({ length: concept + 1 }, (_, c) => simulated.knowledge(c));
      const before = knowledge();
      for (let turn = 0; turn < EXERCISES; turn = learner.recent.length - PLACEMENT) {
        choose(learner, turn, random).forEach(answer);
      }
      const gain = knowledge().map((after, c) => after - before[c]);
      return { weak: before[concept] < 0.5, concept: gain[concept], chain: mean(gain) };
    });
    return [name, gains];
  });
}

test('simulated learners who need help learn more from recommended exercises', async () => {
  const runs = (await Promise.all([1, 2, 3].map(gainsOn))).flat();
  const gainOf = (choice, measure) => {
    const learners = runs.flatMap(([name, gains]) => (name === choice ? gains : []));
    return mean(learners.filter(({ weak }) => weak).map((gains) => gains[measure]));
  };
  const [concept, chain] = ['concept', 'chain'].map((measure) =>
    Object.fromEntries(runs.map(([name]) => [name, gainOf(name, measure)])),
  );
  console.table({ concept, chain });
  expect(concept.recommended).toBeGreaterThan(Math.max(concept.random, concept.easiestFirst));
  expect(chain.withCatalogue).toBeGreaterThan(
    Math.max(chain.random, chain.easiestFirst, chain.recommended),
  );
});
