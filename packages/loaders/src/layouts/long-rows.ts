import { BEHAVIOUR_COLUMNS, isInputError, splitConcepts } from '@knowtrace/core';
import type { Header } from '../table/header.js';
import type { Row } from '../table/row.js';
import { CellCache } from '../values/cell-cache.js';
import { NumberReader } from '../values/numbers.js';
import { keptColumns } from './kept-columns.js';
import type { Context } from './layout.js';
import type { Derived, FieldColumns, LongLayout } from './long.js';

/** Gives the numbers of a row's learner and question, -1 where there is none. */
function idReaders(layout: LongLayout, at: FieldColumns, derived: Derived, context: Context) {
  const { learners, questions } = context.collector;
  const { id = (text) => text, concepts = splitConcepts } = layout;
  const { learner, item, conceptsOfItem, conceptColumn } = derived;
  const { learnerCells, itemCells, conceptCells, setOfItem } = context.once(layout, () => ({
    learnerCells: new CellCache((text) => learners.add(id(text))),
    itemCells: new CellCache((text) => questions.items.add(id(text))),
    conceptCells: new CellCache((text) => questions.conceptSet(concepts(text))),
    setOfItem: [] as number[],
  }));
  return {
    learnerOf: (row: Row) =>
      learner ? learners.add(learner(row)) : learnerCells.get(row, at.learner),
    questionOf(row: Row): number {
      let number = -1;
      if (item) number = questions.items.add(item(row));
      else if (at.item >= 0) number = itemCells.get(row, at.item);
      if (!conceptsOfItem || number < 0) {
        const column = conceptColumn ? conceptColumn(row) : at.concept;
        return questions.pair(number, column < 0 ? -1 : conceptCells.get(row, column));
      }
      setOfItem[number] ??= questions.conceptSet(conceptsOfItem(questions.items.names[number]));
      return questions.pair(number, setOfItem[number]);
    },
  };
}

function timeReader(
  header: Header,
  numbers: NumberReader,
  { epochUnit }: LongLayout,
  at: FieldColumns,
  { time }: Derived,
  { collector, options }: Context,
): (row: Row) => number {
  const { times } = collector;
  const place = { file: header.table.file };
  const counted = epochUnit !== undefined && at.time >= 0 && !options.map?.time;
  if (time || at.time >= 0) collector.timed = true;
  if (time || counted) times.expect('date', place);
  if (time) return time;
  if (counted) return (row) => Math.floor(numbers.read(row, at.time) * epochUnit);
  if (at.time >= 0) return (row) => times.read(header, numbers, row, at.time);
  if (at.order < 0) return () => Number.NaN;
  collector.ranked = true;
  return (row) => times.read(header, numbers, row, at.order);
}

/** The one loop that every layout with an answer in each row runs through. */
export function readLongRows(
  header: Header,
  layout: LongLayout,
  at: FieldColumns,
  derived: Derived,
  context: Context,
): Promise<void> {
  const { collector, options } = context;
  const { answers } = collector;
  collector.begin(header.table, !layout.wholeAnswers);
  const measures = BEHAVIOUR_COLUMNS.filter((name) => at[name] >= 0).map((name) => ({
    column: at[name],
    into: answers.behaviourColumn(name),
    unit: name === 'duration' && !options.map?.duration ? (layout.durationUnit ?? 1) : 1,
  }));
  const duration = derived.duration && answers.behaviourColumn('duration');
  const numeric = [at.score, at.max_score, ...measures.map(({ column }) => column)];
  const numbers = new NumberReader(
    header,
    numeric.filter((c) => c >= 0),
    options.decimal,
  );
  const { learnerOf, questionOf } = idReaders(layout, at, derived, context);
  header.table.idColumns?.push(...[at.learner, at.item, at.concept].filter((c) => c >= 0));
  const timeOf = timeReader(header, numbers, layout, at, derived, context);
  const keep = keptColumns(header, context);
  const givenMax = options.maxScore ?? layout.maxScore ?? Number.NaN;
  const scoreName = header.names[at.score];

  function read(row: Row): void {
    const { line } = row;
    const learner = learnerOf(row);
    const question = questionOf(row);
    let reason = derived.skip?.(row);
    if (learner < 0) reason = 'no learner';
    else if (question < 0) reason ??= 'no item or concept';
    if (reason) {
      collector.drop(reason, line);
      return;
    }

    let max = at.max_score < 0 ? Number.NaN : numbers.read(row, at.max_score);
    if (derived.maxScore) max = derived.maxScore(row);
    if (Number.isNaN(max)) max = givenMax;
    const score = derived.score
      ? derived.score(row)
      : numbers.read(row, at.score, layout.scoreWords);
    const outOf = derived.score || Number.isNaN(numbers.outOf) ? max : numbers.outOf;
    if (!collector.accepts(score, outOf, line, scoreName)) return;

    for (let i = 0; i < measures.length; i++) {
      const { column, into, unit } = measures[i];
      const value = numbers.read(row, column) * unit;
      into.next = numbers.outOf > 0 ? value / numbers.outOf : value;
      if (value < 0) {
        into.next = Number.NaN;
        collector.notes.add(`Negative values of "${header.names[column]}" are taken as missing.`);
      }
    }
    if (duration) duration.next = derived.duration?.(row) ?? Number.NaN;
    keep?.(row);
    answers.add(learner, question, score, outOf || 1, timeOf(row), line);
  }

  const needed =
    1 + Math.max(at.learner, at.score, at.max_score, at.item < 0 ? at.concept : at.item);
  const readOrSkipHeader = (row: Row) => {
    try {
      read(row);
    } catch (error) {
      if (!isInputError(error) || !header.isRepeatedIn(row)) throw error;
      collector.drop('repeated header', row.line);
    }
  };
  return header.each(needed, readOrSkipHeader, ({ line }) => collector.drop('only one cell', line));
}
