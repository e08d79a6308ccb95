import {
  joinConcepts,
  keysOf,
  type Log,
  type Question,
  QuestionTable,
  questionId,
  Vocabulary,
} from '@knowtrace/core';
import { type Census, eachRow } from './census.js';
import { keepRows, type Trails } from './trails.js';

/** What a path is made of: a question on one scale. */
export interface Unit extends Question {
  readonly maxScore: number;
  /** Units with the same concepts have the same group. */
  readonly group: number;
  /** The numbers of its concepts, or of the item where it has none. */
  readonly skills: readonly number[];
}

export interface Syllabus {
  readonly units: readonly Unit[];
  readonly groups: number;
}

/** Up to this share of the answers or moves may be too rare to use and simply be left out. */
export const NEGLIGIBLE_SHARE = 0.1;

class UnitTable {
  readonly units: (Question & { maxScore: number })[] = [];
  private readonly table = new QuestionTable();
  private readonly numbers: Map<number, number>[] = [];

  /** For each row, the number of its unit. */
  add(log: Log, questions: readonly Question[]): Int32Array {
    const renumbered = questions.map((question) => this.table.add(question));
    return log.question.map((old, row) => {
      const maxScore = log.maxScore?.[row] ?? 1;
      const question = renumbered[old];
      this.numbers[question] ??= new Map();
      let unit = this.numbers[question].get(maxScore);
      if (unit === undefined) {
        unit = this.units.push({ ...this.table.questions[question], maxScore }) - 1;
        this.numbers[question].set(maxScore, unit);
      }
      return unit;
    });
  }
}

function sharedUnits(name: string, census: Census, log: Log, unitOf: (row: number) => number) {
  return census.shared(name, log.offsets, (start, end, add) => {
    const own = new Set<number>();
    for (let row = start; row < end; row++) own.add(unitOf(row));
    for (const unit of own) if (unit >= 0) add(unit);
  });
}

/**
 * Keeps the units that enough learners share. Where that would lose many answers, those to rare
 * items are kept under their concepts alone, without the item's name.
 */
export function selectUnits(
  log: Log,
  census: Census,
  ofConcepts = census,
): { syllabus: Syllabus; trails: Trails } {
  const table = new UnitTable();
  let unitOfRow = table.add(log, log.questions);
  const kept = new Set(sharedUnits('items', census, log, (row) => unitOfRow[row]).keys());
  const isKept = (row: number) => kept.has(unitOfRow[row]);

  const countKept = eachRow((row) => Number(isKept(row)));
  const [lost, covered] = census.table('share of rare items', log.offsets, 2, countKept).values;
  if (kept.size === 0 || lost > NEGLIGIBLE_SHARE * (lost + covered)) {
    const nameless = table.add(
      log,
      log.questions.map(({ concepts }) => ({ item: '', concepts })),
    );
    const unitOf = (row: number) =>
      isKept(row) || table.units[nameless[row]].concepts.length === 0 ? -1 : nameless[row];
    const concepts = sharedUnits('concepts of rare items', ofConcepts, log, unitOf);
    unitOfRow = unitOfRow.map((unit, row) => (isKept(row) ? unit : nameless[row]));
    for (const unit of concepts.keys()) kept.add(unit);
  }

  // Ordered by name, as the order of first appearance would tell about the first real learners.
  const ordered = [...kept]
    .map((number) => ({ number, id: questionId(table.units[number]), ...table.units[number] }))
    .sort((a, b) => (a.id === b.id ? a.maxScore - b.maxScore : a.id < b.id ? -1 : 1));
  const renumbered = new Int32Array(table.units.length).fill(-1);
  const [groups, skills] = [new Vocabulary(), new Vocabulary()];
  const units = ordered.map(({ number, item, concepts, maxScore }, unit): Unit => {
    renumbered[number] = unit;
    return {
      item,
      concepts,
      maxScore,
      group: groups.add(joinConcepts(concepts)),
      skills: keysOf({ item, concepts }, 'concept').map((key) => skills.add(key)),
    };
  });
  const question = unitOfRow.map((unit) => renumbered[unit]);
  const { offsets, grade, time, behaviour } = log;
  return {
    syllabus: { units, groups: groups.size },
    trails: keepRows({ offsets, question, grade, time, behaviour }, (row) => question[row] >= 0),
  };
}
