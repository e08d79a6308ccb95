import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { inLearnerOrder, readRowsOf } from '../answers/read.js';
import { batched, chunksOf } from '../batch.js';
import { loadStoredModel, type ServedModel } from '../models/served.js';
import { readHead, rewrittenSince } from '../store/head.js';
import { IS_INDEXED, pendingAnswers } from '../store/pending.js';
import { type Database, type Head, TRACED_COLUMNS, type TracedRow } from '../store/tables.js';
import { answerOf, Learner } from './learner.js';

export interface Reading {
  readonly head: Head;
  readonly model: ServedModel;
  readonly learners: readonly Learner[];
}

const LEARNERS_AT_ONCE = 64;
/** A long replay gives way to other requests after this many answers of each learner. */
const STEPS_AT_ONCE = 128;

/**
 * Learners' states, brought up to the database's last commit whenever they are read. Writers never
 * touch it, so it makes no difference which server, or which program, made a change.
 */
export class LearnerCache {
  private readonly cached: LRUCache<string, Learner>;
  private model: ServedModel | undefined;
  private position = 0;

  /** A state may grow with its answers, so `maxAnswers` bounds the memory where histories are long. */
  constructor(
    private readonly db: Database,
    capacity: number,
    maxAnswers = Number.MAX_SAFE_INTEGER,
  ) {
    const sizeCalculation = ({ answers }: Learner) => answers;
    this.cached = new LRUCache({ max: capacity, maxSize: maxAnswers, sizeCalculation });
  }

  has(id: string): boolean {
    return this.cached.has(id);
  }

  get size(): number {
    return this.cached.size;
  }

  /** The states hold every answer that was acknowledged before the call. Use them before the next `await`. */
  readonly read = batched<readonly string[], Reading>(async (requests) => {
    const head = await readHead(this.db);
    const model = await this.dropOutdated(head);
    const found = new Map<string, Learner>();
    for (const ids of chunksOf([...new Set(requests.flat())], LEARNERS_AT_ONCE)) {
      for (const [id, learner] of await this.catchUp(ids, model, head)) found.set(id, learner);
    }
    return requests.map((ids) => ({
      head,
      model,
      learners: ids.map((id) => found.get(id) as Learner),
    }));
  });

  private async dropOutdated(head: Head): Promise<ServedModel> {
    if (this.model?.id !== head.model) {
      this.model = await loadStoredModel(this.db, head.model);
      this.cached.clear();
    }
    // The position goes back only when a backup has been restored.
    if (head.position < this.position) this.cached.clear();
    if (head.position > this.position && this.cached.size > 0) {
      const origins = await rewrittenSince(this.db, this.position);
      for (const [id, { origin = 0 }] of origins.size > 0 ? [...this.cached] : []) {
        if (origins.has(origin)) this.cached.delete(id);
      }
    }
    this.position = head.position;
    return this.model;
  }

  private async catchUp(ids: readonly string[], { fitted }: ServedModel, head: Head) {
    const { position } = head;
    const learners = new Map(ids.map((id) => [id, this.cached.get(id) ?? new Learner(fitted)]));
    const fresh = await this.newRows(learners, head);
    let updates = [];
    for (const [id, news] of fresh) {
      let [learner, rows] = [learners.get(id) as Learner, news];
      if (learner.isLate(rows)) {
        [learner, rows] = [new Learner(fitted), []];
        for await (const some of readRowsOf(this.db, id, position)) {
          rows.push(...some);
        }
        learners.set(id, learner);
      }
      // It stays out of the cache while it changes, so that a failure leaves no half-advanced state.
      this.cached.delete(id);
      learner.see(rows);
      updates.push({ learner, rest: inLearnerOrder(rows) });
    }
    for (let done = 0; updates.length > 0; done += STEPS_AT_ONCE) {
      if (done > 0) await nextTurn();
      const steps = updates.map(({ learner, rest }) => ({
        learner,
        state: learner.state,
        answers: rest.slice(done, done + STEPS_AT_ONCE).map(answerOf),
      }));
      fitted.advance(steps);
      for (const { learner, answers } of steps) learner.count(answers);
      updates = updates.filter(({ rest }) => rest.length > done + STEPS_AT_ONCE);
    }
    for (const [id, learner] of learners) {
      learner.position = position;
      if (learner.answers > 0) this.cached.set(id, learner);
    }
    return learners;
  }

  /** Each learner's rows that their state lacks, in the order of commits. */
  private async newRows(
    learners: ReadonlyMap<string, Learner>,
    { position: upTo, pending_from }: Head,
  ) {
    const fresh = new Map<string, TracedRow[]>();
    const behind = [...learners].filter(([, { position }]) => position < upTo);
    if (behind.length === 0) return fresh;
    let query = this.db
      .selectFrom('kt_answers')
      .select(TRACED_COLUMNS)
      .where((row) =>
        row.or(
          behind.map(([id, { position }]) =>
            row.and([IS_INDEXED, row('learner', '=', id), row('position', '>', position)]),
          ),
        ),
      );
    if (pending_from !== null) {
      const ids = behind.map(([id]) => id);
      query = query.unionAll(
        pendingAnswers(this.db).select(TRACED_COLUMNS).where('learner', 'in', ids),
      );
    }
    const rows = await query.execute();
    // Sorted and bounded here, so that neither database is tempted away from the learner's index.
    for (const row of rows.sort((a, b) => a.position - b.position)) {
      if (row.position > upTo) break;
      if (row.position <= (learners.get(row.learner) as Learner).position) continue;
      if (!fresh.get(row.learner)?.push(row)) fresh.set(row.learner, [row]);
    }
    return fresh;
  }
}
