import { clamp, unknownName } from '@knowtrace/core';
import { histogram } from '@knowtrace/metrics';
import { LRUCache } from 'lru-cache';
import type { Page } from '../answers/read.js';
import type { ThreadSetup } from '../background.js';
import { NotFoundError } from '../errors.js';
import { LearnerCache } from '../live/cache.js';
import { rewrittenSince } from '../store/head.js';
import type { Database } from '../store/tables.js';
import { ConceptIndex, type IndexEntry, learnersOf, learnersSince } from './concept-index.js';
import { type Stamp, stampOf, stillHolds } from './freshness.js';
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
  /** See `stillHolds`. */
  readonly since: number;
}

const HEAT_MAP_COLUMNS = 10;
/** The states kept here hold at most this many answers for each learner that the cache has room for. */
const ANSWERS_PER_CACHED_LEARNER = 50;
/** After more new answers than this, looking for their learners saves nothing. */
const MOST_NEW_ANSWERS = 100_000;

/** Figures over the whole class. It takes one request at a time. */
export class ClassView {
  readonly cache: LearnerCache;
  readonly risk: RiskModels;
  private readonly rankings = new LRUCache<string, Stamp & Ranking>({ max: 16 });
  private readonly indexer = new ConceptIndex();
  private index: (Stamp & { entries: Map<string, IndexEntry> }) | undefined;

  constructor(
    private readonly db: Database,
    { cachedLearners, riskModels }: ThreadSetup,
  ) {
    this.cache = new LearnerCache(db, cachedLearners, cachedLearners * ANSWERS_PER_CACHED_LEARNER);
    this.risk = new RiskModels(db, riskModels);
  }

  async concepts(since: number): Promise<Concepts> {
    const modelled = await this.risk.concepts();
    const concepts = [...(await this.conceptIndex(since))].map(([concept, { answers }]) => ({
      concept,
      answers,
      risk_model: modelled.includes(concept),
    }));
    return { concepts };
  }

  async atRisk(request: ListRequest): Promise<AtRisk> {
    const { ranking, total, learners } = await this.page(request, true);
    const risks = ranking.learners.map(({ risk }) => risk);
    return {
      concept: request.concept,
      method: ranking.method,
      notes: ranking.notes,
      computed_at: ranking.date,
      ranked: risks.length,
      flagged: ranking.learners.filter(({ flagged }) => flagged).length,
      histogram: [...histogram(risks, 10, [0, 1]).counts],
      total,
      learners,
    };
  }

  async heatMap(request: ListRequest): Promise<HeatMap> {
    const { total, learners: rows } = await this.page(request, false);
    const all = [...new Set([...(await this.conceptIndex(request.since)).keys(), request.concept])];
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
    const { concept, offset = 0, limit = 100, search = '', since } = request;
    const now = await stampOf(this.db);
    const wanted = search.toLowerCase();
    let ranking = this.rankings.get(concept);
    if (ranking && !stillHolds(ranking, now, since)) ranking = undefined;
    for (let explain = withReasons ? offset + limit : 0; ; ranking = undefined) {
      ranking ??= { ...(await this.rank(concept, now, explain)), ...now };
      this.rankings.set(concept, ranking);
      const matches = ranking.learners
        .map((standing, i) => ({ rank: i + 1, ...standing }))
        .filter(({ learner }) => learner.toLowerCase().includes(wanted));
      const learners = matches.slice(offset, offset + limit);
      // A page may reach below the learners whose reasons are known.
      explain = (withReasons && learners.at(-1)?.rank) || 0;
      if (explain <= ranking.explained) return { ranking, total: matches.length, learners };
    }
  }

  private async rank(concept: string, now: Stamp, explain: number): Promise<Ranking> {
    const modelled = await this.risk.rank(concept, now.head, explain);
    return 'learners' in modelled ? modelled : this.byMastery(concept, now, modelled.because);
  }

  /** Whether only new answers, and not too many, lie between a ranking and now. */
  private async canUpdate({ method, head }: Stamp & Ranking, now: Stamp): Promise<boolean> {
    const added = now.head.position - head.position;
    if (method !== 'mastery' || head.model !== now.head.model) return false;
    if (added < 0 || added > MOST_NEW_ANSWERS) return false;
    return (await rewrittenSince(this.db, head.position)).size === 0;
  }

  private async byMastery(concept: string, now: Stamp, because: string): Promise<Ranking> {
    const earlier = this.rankings.get(concept);
    if (earlier && (await this.canUpdate(earlier, now))) {
      const changed = await learnersSince(this.db, earlier.head.position);
      return rankByMastery(this.cache, changed, { concept, because, known: earlier.learners });
    }
    const index = await this.conceptIndex(now.at);
    const { model } = await this.cache.read([]);
    if (!index.has(concept) && !model.concepts.has(concept)) {
      const known = new Set([...index.keys(), ...model.concepts]);
      throw new NotFoundError(unknownName('concept', concept, [...known]).message);
    }
    const learners = await learnersOf(this.db, index.get(concept)?.texts ?? []);
    return rankByMastery(this.cache, learners, { concept, because });
  }

  private async conceptIndex(since: number): Promise<Map<string, IndexEntry>> {
    const now = await stampOf(this.db);
    if (!this.index || !stillHolds(this.index, now, since)) {
      this.index = { ...now, entries: await this.indexer.at(this.db, now.head) };
    }
    return this.index.entries;
  }
}
