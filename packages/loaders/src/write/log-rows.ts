import { BEHAVIOUR_COLUMNS, joinConcepts, type Log } from '@knowtrace/core';
import { dateWriter } from '../values/date-text.js';
import type { Cell } from './csv.js';

/** The shortest score that gives this grade back when it is divided by the maximum. */
function scoreOf(grade: number, max: number): number {
  const score = grade * max;
  if (max === 1) return score;
  const rounded = Math.round(score * 1e6) / 1e6;
  if (rounded / max === grade) return rounded;
  const near = [
    Number(score.toPrecision(15)),
    score,
    score * (1 + 2 ** -52),
    score * (1 - 2 ** -53),
  ];
  return near.find((candidate) => candidate / max === grade) ?? score;
}

/** The short decimal that a 32-bit value stands for: 0.1, and not 0.10000000149. */
function shortest(value: number): number {
  if (Number.isInteger(value) || Number.isNaN(value)) return value;
  const rounded = Math.floor(value * 1e4 + 0.5) / 1e4;
  if (Math.fround(rounded) === value) return rounded;
  const short = Number(value.toPrecision(7));
  return Math.fround(short) === value ? short : Number(value.toPrecision(9));
}

/** A log as the own table. */
export function logRows(log: Log): { header: string[]; rows: Iterable<Cell[]> } {
  const { questions, question, grade, maxScore, time, timeKind } = log;
  const concepts = questions.map((one) => joinConcepts(one.concepts));
  const columns: [name: string, cell: (row: number) => Cell][] = [
    ['item', (row) => questions[question[row]].item],
    ['concept', (row) => concepts[question[row]]],
    ['score', (row) => scoreOf(grade[row], maxScore?.[row] ?? 1)],
    ['max_score', (row) => maxScore?.[row] ?? 1],
  ];
  if (time) {
    const write = timeKind === 'date' ? dateWriter(time) : (value: number) => value;
    columns.push(['time', (row) => write(time[row])]);
  }
  for (const name of BEHAVIOUR_COLUMNS) {
    const values = log.behaviour[name];
    if (values) columns.push([name, (row) => shortest(values[row])]);
  }
  for (const [name, { values, index }] of Object.entries(log.extra)) {
    columns.push([name, (row) => values[index[row]]]);
  }

  const cellsOf = columns.map(([, cell]) => cell);
  function* rows() {
    for (let l = 0; l < log.learners.length; l++) {
      for (let row = log.offsets[l]; row < log.offsets[l + 1]; row++) {
        const cells = new Array<Cell>(1 + cellsOf.length);
        cells[0] = log.learners[l];
        for (let c = 0; c < cellsOf.length; c++) cells[c + 1] = cellsOf[c](row);
        yield cells;
      }
    }
  }
  return { header: ['learner', ...columns.map(([name]) => name)], rows: rows() };
}
