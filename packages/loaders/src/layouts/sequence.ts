import { InputError, type Place } from '@knowtrace/core';
import type { Collector } from '../collect/collector.js';
import { isMissing, quoted } from '../values/words.js';

/** One learner's answers as parallel lists. */
export interface Sequence {
  readonly learner: string;
  readonly answers: readonly string[];
  readonly items?: readonly string[];
  readonly concepts?: readonly string[];
  /** Both in milliseconds. */
  readonly times?: readonly string[];
  readonly durations?: readonly string[];
  /** -1 marks padding, and what an overlapping window only repeats. */
  readonly mask?: readonly string[];
}

/** pyKT splits at `,` and `_`, and takes a line with `NA` for absent; such characters become %XX. */
export function encodeName(name: string): string {
  if (name === '') return '%00';
  const code = (char: string) =>
    `%${char.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`;
  // Each first digit that is written lies below 8, so no code makes a new "NA".
  return name.replace(/[,_%(";|\t\r\n]|N(?=A)|^[-+=@' ]| $/g, code);
}

const decodeName = (name: string) =>
  name.replace(/%([0-7][0-9A-F])/g, (_, hex) =>
    hex === '00' ? '' : String.fromCharCode(Number.parseInt(hex, 16)),
  );

function numberAt(list: readonly string[] | undefined, index: number, place: Place): number {
  const text = list?.[index];
  if (text === undefined || text === '') return Number.NaN;
  const value = Number(text);
  if (Number.isFinite(value) || isMissing(text)) return value;
  throw new InputError(`Value ${index + 1}, ${quoted(text)}, is not a number. Correct it.`, place);
}

/** Gives a function that adds the sequences of one table. pyKT joins concepts with `_`. */
export function sequenceAdder(collector: Collector, file: string, pykt: boolean) {
  const { answers: columns, learners, questions } = collector;
  const sets = new Map<string, number>();
  const setOf = (text: string) => {
    if (!sets.has(text))
      sets.set(text, questions.conceptSet(pykt ? text.split('_').map(decodeName) : [text]));
    return sets.get(text) as number;
  };
  const nameOf = (text: string) => (pykt && text.includes('%') ? decodeName(text) : text);

  return (sequence: Sequence, line: number): void => {
    const { answers, items, concepts, times, durations, mask } = sequence;
    const place = { file, line };
    const odd = [items, concepts, times, durations, mask].find(
      (list) => list && list.length !== answers.length,
    );
    if (odd) {
      const counts = `${answers.length} answers, and another list of theirs has ${odd.length} values`;
      throw new InputError(`This learner has ${counts}. Make them equally long.`, place);
    }
    const learner = learners.add(nameOf(sequence.learner));
    const duration = durations && columns.behaviourColumn('duration');
    if (times) collector.times.expect('date', place);
    for (let i = 0; i < answers.length; i++) {
      const score = numberAt(answers, i, place);
      if (score === -1 || mask?.[i] === '-1') continue;
      const item = items ? questions.items.add(nameOf(items[i])) : -1;
      const question = questions.pair(item, concepts ? setOf(concepts[i]) : -1);
      if (learner < 0 || question < 0) {
        collector.drop(learner < 0 ? 'no learner' : 'no item or concept', line);
        continue;
      }
      const accepted = collector.accepts(score, 1, line);
      if (duration) {
        const ms = numberAt(durations, i, place);
        duration.next = ms >= 0 ? ms / 1000 : Number.NaN;
      }
      if (accepted) columns.add(learner, question, score, 1, numberAt(times, i, place), line);
    }
    if (duration) duration.next = Number.NaN;
  };
}
