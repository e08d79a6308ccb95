import { logFromAnswers, seededRandom } from '@knowtrace/core';
import { learnerGraphs, trainRiskModel } from '@knowtrace/graph-kt';
import { auc } from '@knowtrace/metrics';
import { UndirectedGraph } from 'graphology';
import { expect, test } from 'vitest';
import { backendTests } from '../../../test/support.js';
import { classOf, QUICK, teamsOf } from './support.js';

const aucOf = ({ learners }, labels) =>
  auc(
    learners.map(({ learner }) => Number(labels.get(learner))),
    learners.map(({ risk }) => risk),
  );

test('where the label depends on neighbours, the graph model beats its twin', async () => {
  const { log, labels } = teamsOf(200);
  const { assessment } = await trainRiskModel(log, {
    concept: 'c',
    labels,
    members: 2,
    threads: 1,
  });
  const { graph, noGraph } = assessment.figures;
  console.log(
    `Teams: AUC ${graph.auc.toFixed(3)}, and ${noGraph.auc.toFixed(3)} without the graph`,
  );
  expect(assessment.overNoGraph.low).toBeGreaterThan(0.1);
  expect(assessment.verdicts.join()).toContain('The graph helps');
});

test('the links come from the graphs that are passed, with hubs or direct edges', async () => {
  const { log, labels } = teamsOf(200, { shared: false });
  const options = { concept: 'c', labels, steps: 3, members: 1, threads: 1 };
  const cliques = new UndirectedGraph();
  for (const learner of log.learners) {
    cliques.addNode(learner, { learner });
    const [team, seat] = learner.split('s');
    for (let other = 0; other < Number(seat); other++) cliques.addEdge(learner, `${team}s${other}`);
  }
  const graphs = [cliques, cliques, cliques];
  const { model, assessment } = await trainRiskModel(log, { ...options, graphs });
  expect(assessment.auc.value).toBeGreaterThan(0.85);
  expect(aucOf(model.rank(log, { graphs }), labels)).toBeGreaterThan(0.85);
  expect(aucOf(model.rank(log, { graphs: learnerGraphs(log, options) }), labels)).toBeLessThan(
    0.65,
  );
  expect(() => model.rank(log)).toThrow('graphs of your own');
  expect(() => model.rank(log, { graphs: [cliques] })).toThrow('each of the 3 steps, not 1');
});

test('with shuffled labels the AUC is near 0.5, and the verdicts say so', async () => {
  const { log, labels } = classOf(1000);
  const [values, order] = [[...labels.values()], seededRandom(3).permutation(labels.size)];
  const shuffled = new Map(log.learners.map((learner, l) => [learner, values[order[l]]]));
  const { model, assessment } = await trainRiskModel(log, {
    ...QUICK,
    members: 3,
    labels: shuffled,
  });
  console.log(`Shuffled labels: AUC ${assessment.auc.value.toFixed(3)}`);
  expect(Math.abs(assessment.auc.value - 0.5)).toBeLessThan(0.06);
  expect(assessment.verdicts.join()).toMatch(/than chance.*The graph adds nothing/);
  expect(model.rank(log).notes.join()).toMatch('than chance');
});

test("the paper's preset learns from its eight features", async () => {
  const { log, labels } = classOf(300);
  const options = { concept: 'c', labels, preset: 'paper', learningRate: 0.02, threads: 1 };
  const { model, assessment } = await trainRiskModel(log, options);
  expect(assessment.epochs).toEqual([30]);
  expect(assessment.auc.value).toBeGreaterThan(0.9);
  const { scales } = model.toData().header.encoding;
  expect(scales.visits.map(({ name }) => name)).toEqual(['correct', 'hints']);
});

for (const [backend, backendTest] of backendTests) {
  backendTest(`on ${backend}, derived labels give calibrated risks for a new cohort`, async () => {
    const { model, assessment } = await trainRiskModel(classOf(400).log, { ...QUICK, backend });
    expect(assessment).toMatchObject({ backend, labelled: 400, window: { from: 0, until: 9 } });

    const next = classOf(400, { seed: 5, prefix: 'n', start: 1000 });
    const ranking = model.rank(logFromAnswers(next.answers.filter(({ time }) => time <= 1009)));
    expect(ranking.notes.join()).not.toMatch('than chance');
    expect(aucOf(ranking, next.labels)).toBeGreaterThan(0.9);
    const surplus = ranking.learners.map(({ learner, risk }) => risk - next.labels.get(learner));
    expect(Math.abs(surplus.reduce((a, b) => a + b) / 400)).toBeLessThan(0.06);
  });
}
