// Trains the learner-graph network with the paper's settings, and leaves its inputs for graph.py.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BEHAVIOUR_COLUMNS, conceptNames, mean, seededRandom } from '@knowtrace/core';
import { learnerGraphs, trainRiskModel } from '@knowtrace/graph-kt';
import { loadLog } from '@knowtrace/loaders';

const [data, scratch, seed] = process.argv.slice(2);
const { log } = await loadLog(data);
const options = { concept: conceptNames(log)[0], preset: 'paper' };

// Simulated labels: a low mean grade, seen through noise.
const random = seededRandom(0);
const labels = new Map(
  log.learners.map((learner, l) => {
    const grades = log.grade.subarray(log.offsets[l], log.offsets[l + 1]);
    return [learner, mean(grades) + 0.2 * random.normal() < 0.5];
  }),
);

// The network with the graph is the first that is trained; its twin follows.
const began = [];
const { assessment } = await trainRiskModel(log, {
  ...options,
  labels,
  seed: Number(seed),
  onProgress({ done }) {
    began[done] ??= performance.now();
  },
});

const numbers = new Map(log.learners.map((learner, l) => [learner, l]));
const visits = learnerGraphs(log, options).flatMap((graph, step) =>
  graph
    .mapNodes((_, node) => node)
    .filter(({ learner }) => learner !== undefined)
    .map((node) => [
      numbers.get(node.learner),
      step,
      Number(labels.get(node.learner)),
      node.correct,
      ...BEHAVIOUR_COLUMNS.map((name) => node[name]),
    ]),
);
writeFileSync(join(scratch, 'visits.json'), JSON.stringify(visits));
const seconds = (began[1] - began[0]) / 1000;
console.log(JSON.stringify({ seconds, quality: assessment.auc.value }));
