import { InputError } from '@knowtrace/core';
import type { Row } from '../table/row.js';
import type { Layout } from './layout.js';
import { type Sequence, sequenceAdder } from './sequence.js';

type List = Exclude<keyof Sequence, 'learner' | 'mask'>;

/** The lines that follow a learner's first: pyKT's six-line form, AKT's four, DKT's three. */
const SHAPES: readonly (readonly List[])[] = [
  ['items', 'concepts', 'answers', 'times', 'durations'],
  ['items', 'concepts', 'answers'],
  ['concepts', 'answers'],
];

/** Lines may end in a comma. */
function cellsOf(row: Row): string[] {
  const cells = row.texts();
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

const isAbsent = (cells: readonly string[]) => cells.length === 1 && cells[0] === 'NA';

/** How many learners at the start of the file fit a shape. */
function fitting(lines: readonly string[][], shape: readonly List[]): number {
  for (let learners = 0; ; learners++) {
    const [first, ...lists] = lines.slice(learners * (shape.length + 1)).slice(0, shape.length + 1);
    if (lists.length < shape.length || first.length > 2) return learners;
    const answers = lists[shape.indexOf('answers')];
    const fits =
      answers.every((answer) => /^(0|1|-1)(\.0)?$/.test(answer)) &&
      (shape.length < 5 || Number(first[1]) === answers.length) &&
      lists.every(
        (list) => list.length === answers.length || (shape.length === 5 && isAbsent(list)),
      );
    if (!fits) return learners;
  }
}

function shapeOf(head: readonly Row[], forced: boolean): readonly List[] | undefined {
  if (!head[0].isEmptyFrom(2)) return undefined;
  const lines = head.map(cellsOf);
  if (!forced && lines.every((line) => line.length === 1)) return undefined;
  const covered = (shape: readonly List[]) => fitting(lines, shape) * (shape.length + 1);
  const [best] = SHAPES.toSorted((a, b) => covered(b) - covered(a));
  return covered(best) > 0 ? best : undefined;
}

export const sequenceText: Layout = {
  name: 'sequences',
  title: 'Sequence text',
  matches: ({ table, index }, _, forced) => index === 0 && !!shapeOf(table.head, forced),

  async read({ table }, { collector }) {
    const shape = shapeOf(table.head, true) as readonly List[];
    const size = shape.length + 1;
    const answersAt = shape.indexOf('answers') + 1;
    // The first line is a count; an id; an id and a count; or a running number and an id.
    const counted = table.head.every(
      (row, i, head) =>
        i % size > 0 ||
        !head[i + answersAt] ||
        Number(cellsOf(row).at(-1)) === cellsOf(head[i + answersAt]).length,
    );
    collector.begin({ file: table.file }, true);
    const add = sequenceAdder(collector, table.file, size === 6);

    let lines: string[][] = [];
    let line = 0;
    await table.each(0, (row) => {
      if (lines.length === 0) line = row.line;
      if (lines.push(cellsOf(row)) < size) return;
      const [first, ...lists] = lines;
      if (first.length > 2) {
        const message = `A learner's ${size} lines should start here with a count or an id. Look for a missing line above.`;
        throw new InputError(message, { file: table.file, line });
      }
      const learner = first.at(counted ? -2 : -1) ?? String(collector.learners.names.length + 1);
      const present = shape.map((name, i) => [name, isAbsent(lists[i]) ? undefined : lists[i]]);
      add({ ...Object.fromEntries(present), learner, answers: lines[answersAt] }, line);
      lines = [];
    });
    if (lines.length > 0) {
      const message = `This learner has ${lines.length} of ${size} lines. The file may be cut short.`;
      throw new InputError(message, { file: table.file, line });
    }
    const fields = {
      items: 'item',
      concepts: 'concept',
      answers: 'score',
      times: 'time',
      durations: 'duration',
    };
    const places = ['learner', ...shape.map((name) => fields[name])];
    return {
      columns: Object.fromEntries(places.map((field, i) => [field, `line ${i + 1} of ${size}`])),
      unused: [],
    };
  },
};
