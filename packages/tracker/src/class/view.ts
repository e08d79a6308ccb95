import { clamp, splitConcepts } from '@knowtrace/core';
import { histogram } from '@knowtrace/metrics';
import { LRUCache } from 'lru-cache';
import type { Page } from '../answers/read.js';
import type { ThreadSetup } from '../background.js';
import { chunksOf } from '../batch.js';
import { NotFoundError } from '../errors.js';
import { LearnerCache } from '../live/cache.js';
import { readHead } from '../store/head.js';
import type { Database, Head } from '../store/tables.js';
import { type Ranking, rankByMastery } from './ranking.js';
import { RiskModels } from './risk.js';
import type { AtRisk, Concepts, HeatMap } from './schemas.js';

export interface ListOptions extends Page {
  /** Keeps the learners whose id contains it, in any letter case. */
  readonly search?: string;
  /** A ranking up to this many seconds old will do, unless a learner has been erased since. */
  readonly maxAge?: number;
}

export interface ListRequest extends ListOptions {
  readonly concept: string;
}

interface Dated<Value> {
  readonly head: Head;
  readonly at: number;
  readonly value: Value;
}

/** For each concept, its number of answers and the stored texts that name it. */
type ConceptIndex = Map<string, { answers: number; texts: string[] }>;

const HEAT_MAP_COLUMNS = 10;

function holds({ head, at }: Dated<unknown>, now: Head, maxAge: number): boolean {
  if (head.model !== now.model || head.erased_at !== now.erased_at) return false;
  return head.position === now.position || (maxAge > 0 && Date.now() - at < 1000 * maxAge);
}

/** Figures over the whole class. It takes one request at a time. */
export class ClassView {
  readonly cache: LearnerCache;
  private readonly risk: RiskModels;
  private readonly rankings = new LRUCache<string, Dated<Ranking>>({ max: 16 });
  private index: Dated<ConceptIndex> | undefined;

  constructor(
    private readonly db: Database,
    { cachedLearners, riskModels }: ThreadSetup,
  ) {
    this.cache = new LearnerCache(db, cachedLearners);
    this.risk = new RiskModels(db, riskModels);
  }

  riskConcepts(): Promise<string[]> {
    return this.risk.concepts();
  }

  async concepts(maxAge: number): Promise<Concepts> {
    const modelled = await this.riskConcepts();
    const concepts = [...(await this.conceptIndex(maxAge))].map(([concept, { answers }]) => ({
      concept,
      answers,
      risk_model: modelled.includes(concept),
    }));
    return { concepts };
  }

  async atRisk(request: ListRequest): Promise<AtRisk> {
    const { at, value, total, learners } = await this.page(request, true);
    const risks = value.learners.map(({ risk }) => risk);
    return {
      concept: request.concept,
      method: value.method,
      notes: value.notes,
      computed_at: new Date(at).toISOString(),
      ranked: risks.length,
      flagged: value.learners.filter(({ flagged }) => flagged).length,
      histogram: [...histogram(risks, 10, [0, 1]).counts],
      total,
      learners,
    };
  }

  async heatMap(request: ListRequest): Promise<HeatMap> {
    const { total, learners: rows } = await this.page(request, false);
    const all = [
      ...new Set([...(await this.conceptIndex(request.maxAge)).keys(), request.concept]),
    ];
    const centred = all.indexOf(request.concept) - HEAT_MAP_COLUMNS / 2;
    const first = clamp(centred, 0, Math.max(0, all.length - HEAT_MAP_COLUMNS));
    const concepts = all.slice(first, first + HEAT_MAP_COLUMNS);
    const reading = await this.cache.read(rows.map(({ learner }) => learner));
    const learners = reading.learners.map((learner, row) => ({
      learner: rows[row].learner,
      cells: learner.mastery(concepts).map((mastery, column) => ({
        mastery,
        answers: learner.evidence.get(concepts[column])?.answers ?? 0,
      })),
    }));
    return { concepts, total, learners };
  }

  private async page(request: ListRequest, withReasons: boolean) {
    const { concept, offset = 0, limit = 100, search = '', maxAge = 0 } = request;
    const head = await readHead(this.db);
    const wanted = search.toLowerCase();
    let ranking = this.rankings.get(concept);
    if (ranking && !holds(ranking, head, maxAge)) ranking = undefined;
    for (let explain = withReasons ? offset + limit : 0; ; ranking = undefined) {
      ranking ??= { head, at: Date.now(), value: await this.rank(concept, head, explain) };
      this.rankings.set(concept, ranking);
      const matches = ranking.value.learners
        .map((standing, i) => ({ rank: i + 1, ...standing }))
        .filter(({ learner }) => learner.toLowerCase().includes(wanted));
      const learners = matches.slice(offset, offset + limit);
      // A page may reach below the learners whose reasons are known.
      explain = (withReasons && learners.at(-1)?.rank) || 0;
      if (explain <= ranking.value.explained)
        return { ...ranking, total: matches.length, learners };
    }
  }

  private async rank(concept: string, head: Head, explain: number): Promise<Ranking> {
    const byRisk = await this.risk.rank(concept, head, explain);
    if (byRisk) return byRisk;
    const texts = (await this.conceptIndex()).get(concept)?.texts;
    if (!texts && !(await this.cache.read([])).model.concepts.has(concept)) {
      throw new NotFoundError(`Neither the model nor any answer names the concept "${concept}".`);
    }
    const ids = new Set<string>();
    for (const some of chunksOf(texts ?? [], 10_000)) {
      const query = this.db.selectFrom('kt_answers').select('learner').distinct();
      for (const { learner } of await query.where('concept', 'in', some).execute())
        ids.add(learner);
    }
    return rankByMastery(this.cache, [...ids], concept);
  }

  private async conceptIndex(maxAge = 0): Promise<ConceptIndex> {
    const head = await readHead(this.db);
    if (this.index && holds(this.index, head, maxAge)) return this.index.value;
    const at = Date.now();
    const groups = await this.db
      .selectFrom('kt_answers')
      .select(({ fn }) => ['concept', fn.countAll<number>().as('answers')])
      .groupBy('concept')
      .orderBy(({ fn }) => fn.coalesce(fn.avg('time'), fn.min('position')))
      .execute();
    const value: ConceptIndex = new Map();
    for (const { concept: text, answers } of groups) {
      for (const concept of splitConcepts(text)) {
        const entry = value.get(concept) ?? { answers: 0, texts: [] };
        entry.answers += answers;
        entry.texts.push(text);
        value.set(concept, entry);
      }
    }
    this.index = { head, at, value };
    return value;
  }
}
