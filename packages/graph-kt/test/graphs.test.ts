import { logFromAnswers } from '@knowtrace/core';
import { learnerGraphs, toGexf } from '@knowtrace/graph-kt';
import { UndirectedGraph } from 'graphology';
import gexf from 'graphology-gexf';
import { expect, test } from 'vitest';
import { classOf } from './support.js';

const rows = [
  ['a', 'q1', 1, 0, 30, 0.2],
  ['a', 'q2', 0.4, 5, 10, 0.6],
  ['<b&>', 'q1', 0.5, 4, 20, undefined],
  ['<b&>', 'q2', 0, 10, 5, 0.5],
].map(([learner, item, grade, time, duration, boredom]) => {
  return { learner, item, concepts: ['c'], grade, time, duration, boredom };
});
const log = logFromAnswers([...rows, { learner: 'z', concepts: ['other'], grade: 1, time: 1 }]);
const edges = (graph) => graph.mapEdges((_edge, _attributes, a, b) => `${a} ${b}`).sort();

test('each step has its active learners, their features, and a hub for each item', () => {
  const [first, second] = learnerGraphs(log, { concept: 'c', steps: 2 });
  expect(edges(first)).toEqual(['learner:<b&> item:q1', 'learner:a item:q1', 'learner:a item:q2']);
  expect(first.getNodeAttributes('learner:a')).toEqual({
    learner: 'a',
    correct: 1,
    duration: 40,
    boredom: expect.closeTo(0.4),
  });
  expect(first.hasNodeAttribute('learner:<b&>', 'boredom')).toBe(false);
  expect(edges(second)).toEqual(['learner:<b&> item:q2']);
});

test("the paper's rule links everyone in a step, with an edge each", () => {
  const graphs = learnerGraphs(classOf(200).log, { concept: 'c', links: 'concept' });
  expect(graphs.map(({ order, size }) => [order, size])).toEqual(Array(10).fill([201, 200]));
});

test("without times, steps cut each learner's first answers", () => {
  const untimed = logFromAnswers(rows.map((row) => ({ ...row, time: undefined })));
  const graphs = learnerGraphs(untimed, { concept: 'c', first: 1 });
  expect(graphs.map(edges)).toEqual([['learner:<b&> item:q1', 'learner:a item:q1']]);
});

test('GEXF reads back as the same graph', async () => {
  const [graph] = learnerGraphs(log, { concept: 'c', steps: 2 });
  const read = gexf.parse(UndirectedGraph, await toGexf(graph));
  expect(edges(read)).toEqual(edges(graph));
  expect(read.getNodeAttributes('learner:<b&>')).toMatchObject({ label: '<b&>', duration: 20 });
});
