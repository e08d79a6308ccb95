// The data that commands and library calls are timed on, and the table of their times.
import { mean, range } from '@knowtrace/core';
import { printHead, printRow, realData, threeDigits } from './measure.mjs';

const [LARGEST, TENFOLD] = ['740k answers', '7.4M answers'];

export const SPLITS = ['oulad', 'assist09', 'statics', 'assist15', 'assist17'];

/** The training part of a real split, or options of `simulate`. */
export const SHAPES = {
  'class of 30': { learners: 30, answers: 20, concepts: 3 },
  ...Object.fromEntries(SPLITS.map((name) => [name, { real: `splits/${name}_train.csv.gz` }])),
  [LARGEST]: { learners: 14_800 },
  [TENFOLD]: { learners: 148_000 },
  'sequences of 7,000': { learners: 30, answers: 7000 },
  '100k items': { learners: 4000, items: 100_000, concepts: 100 },
  '1 concept': { learners: 4000, concepts: 1 },
  '1,000 concepts': { learners: 4000, concepts: 1000 },
};

/** A task for the risk model that every shape has: on the concept with the most learners, find the weaker half. */
export function riskTask({ learners, offsets, question, questions, grade }) {
  const byConcept = new Map();
  for (const l of learners.keys()) {
    for (const q of new Set(question.subarray(offsets[l], offsets[l + 1]))) {
      for (const name of questions[q].concepts)
        byConcept.set(name, (byConcept.get(name) ?? new Set()).add(l));
    }
  }
  const [concept, members] = [...byConcept].reduce((a, b) => (b[1].size > a[1].size ? b : a));
  const means = Array.from(range(learners.length), (l) =>
    mean(grade.subarray(offsets[l], offsets[l + 1])),
  );
  const ranked = [...members].sort((a, b) => means[a] - means[b]);
  const labels = new Map(ranked.map((l, place) => [learners[l], place < ranked.length / 2]));
  return { concept, labels };
}

export const formatCost = ({ seconds, megabytes }) =>
  `${threeDigits(seconds)} s, ${Math.round(megabytes)} MB`;

function growth({ [LARGEST]: small, [TENFOLD]: large }) {
  if (!small?.seconds || !large?.seconds) return '';
  return ['seconds', 'megabytes'].map((key) => (large[key] / small[key]).toFixed(1)).join(', ');
}

/**
 * Prints a table with a column for each shape. `timeShape` yields pairs of a row's name and its
 * cost, or a remark. They also go to standard error as they come, so a stopped run loses none.
 */
export async function tabulate(heading, timeShape) {
  const [rows, columns] = [new Map(), new Set()];
  const text = (cell = '') => (cell.seconds ? formatCost(cell) : cell);
  for (const [shape, { real }] of Object.entries(SHAPES)) {
    if (real && !realData('')) {
      console.log(`Not run on ${shape}: set KNOWTRACE_DATA.`);
      continue;
    }
    for await (const [row, cell] of timeShape(shape)) {
      console.error(`${row} on ${shape}: ${text(cell)}`);
      rows.set(row, { ...rows.get(row), [shape]: cell });
      columns.add(shape);
    }
  }
  printHead([heading, ...columns, '7.4M over 740k: time, memory']);
  for (const [row, cells] of rows)
    printRow([row, ...[...columns].map((shape) => text(cells[shape])), growth(cells)]);
}
