import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BEHAVIOUR_COLUMNS, InputError, type Log, type OnProgress } from '@knowtrace/core';
import { writeFileAtomically } from '@knowtrace/core/node';
import { csvLine, logRows } from '@knowtrace/loaders';
import { readHead } from '../store/head.js';
import { connect } from '../store/open.js';
import type { Store } from '../store/tables.js';
import { appendAll, checkRepeat, checkTimeKind, findByIds } from './append.js';
import { type Checked, checkAnswers } from './input.js';
import { readRows, readRowsOf } from './read.js';
import { deleteLearners, purge } from './rewrite.js';
import { storedAnswer } from './stored.js';

/** A commit of this size holds up a running server for some tens of milliseconds. */
const ROWS_PER_COMMIT = 2000;

/** The id of each row: its own, or one made from the log's content and the row's number. */
function idsOf(log: Log): (row: number) => string {
  const hash = createHash('sha256').update(JSON.stringify([log.learners, log.questions]));
  for (const column of [log.offsets, log.question, log.grade, log.time]) hash.update(column ?? '');
  const prefix = hash.digest('base64url').slice(0, 16);
  const made = (row: number) => `i${prefix}.${row}`;
  if (!log.extra.id) return made;

  const { values, index } = log.extra.id;
  const used = new Uint8Array(values.length);
  for (const value of index) {
    if (values[value] === '' || used[value]++ === 0) continue;
    throw new InputError(
      `Two answers have the id "${values[value]}". Give each its own, or add --ignore id.`,
    );
  }
  return (row) => values[index[row]] || made(row);
}

function* checkedRows(log: Log, idOf: (row: number) => string): Generator<Checked[]> {
  const { header, rows } = logRows({ ...log, extra: {} });
  let inputs: object[] = [];
  let row = 0;
  for (const cells of rows) {
    const input: Record<string, unknown> = { id: idOf(row++) };
    header.forEach((name, column) => {
      if (!Number.isNaN(cells[column])) input[name] = cells[column];
    });
    if (inputs.push(input) < ROWS_PER_COMMIT && row < log.grade.length) continue;
    yield checkAnswers(inputs, row - inputs.length + 1);
    inputs = [];
  }
}

/**
 * Stores a log, with the ids of its extra column `id` if it has one. Nothing is written until all of
 * it has been checked. The same log again changes nothing, so an import that was cut off is run again.
 */
export async function importLog(
  { db }: Store,
  log: Log,
  onProgress?: OnProgress,
): Promise<{ accepted: number; duplicates: number }> {
  const idOf = idsOf(log);
  const total = log.grade.length;
  const head = await readHead(db);
  checkTimeKind(log.time && log.timeKind, head.time_kind);
  let checked = 0;
  for (const answers of checkedRows(log, idOf)) {
    const known = await findByIds(db, head.position > 0 ? answers : [], () => true);
    for (const { id = '', content } of answers) {
      const stored = known.get(id);
      if (stored) checkRepeat(id, content, stored);
    }
    checked += answers.length;
    onProgress?.({ label: 'Checking', done: checked, total });
  }

  const counts = { accepted: 0, duplicates: 0 };
  for (const answers of checkedRows(log, idOf)) {
    const [receipt] = await appendAll(db, [answers]);
    if (receipt instanceof Error) throw receipt;
    counts.accepted += receipt.accepted;
    counts.duplicates += receipt.duplicates;
    onProgress?.({ label: 'Storing', done: counts.accepted + counts.duplicates, total });
    // Lets a running server take its turn at the write lock.
    await sleep(1);
  }
  return counts;
}

/** Whether the store has no answers, or began with an import of this log. */
export async function isFreshOrHolds({ db }: Store, log: Log): Promise<boolean> {
  const [first] = await db
    .selectFrom('kt_answers')
    .select('id')
    .orderBy('position')
    .limit(1)
    .execute();
  return !first || first.id === idsOf(log)(0);
}

const COLUMNS = [
  ...(['id', 'learner', 'item', 'concept', 'score', 'max_score', 'time'] as const),
  ...BEHAVIOUR_COLUMNS,
];

/** Streams all answers, or one learner's, to a CSV file in the order of commits, and counts them. */
export async function exportAnswers(
  { db }: Store,
  path: string,
  learner?: string,
): Promise<number> {
  const head = await readHead(db);
  let count = 0;
  async function* lines() {
    yield csvLine(COLUMNS);
    const upTo = head.position;
    const all = learner === undefined ? readRows(db, { upTo }) : readRowsOf(db, learner, upTo);
    for await (const rows of all) {
      count += rows.length;
      const answers = rows.map((row) => storedAnswer(row, head.time_kind));
      yield answers.map((answer) => csvLine(COLUMNS.map((name) => answer[name]))).join('');
    }
  }
  await writeFileAtomically(path, lines());
  return count;
}

/** Gives the number of answers that each learner had. */
export async function eraseLearners(store: Store, learners: readonly string[]): Promise<number[]> {
  const counts = await deleteLearners(store.db, learners);
  const patient = await connect(store.address, true);
  await purge(patient).finally(() => patient.db.destroy());
  return counts;
}
