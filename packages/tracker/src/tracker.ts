import { type ModelData, parseSettings } from '@knowtrace/core';
import { modelNames, modelSource } from '@knowtrace/models';
import { type CatalogueEntry, type Recommendation, Recommender } from '@knowtrace/recommend';
import type * as z from 'zod';
import type { Receipt } from './answers/append.js';
import { type AnswerInput, checkAnswers, scoreSchema } from './answers/input.js';
import { type Page, readAnswerPage } from './answers/read.js';
import { regrade } from './answers/rewrite.js';
import { type Write, Writer } from './answers/writer.js';
import { Background } from './background.js';
import { batched } from './batch.js';
import { secondsAgo } from './class/freshness.js';
import type { ListOptions } from './class/view.js';
import { LearnerCache } from './live/cache.js';
import { checkRequest, masteryOf, type PredictionRequest, predictAll } from './live/figures.js';
import { Retrainer, type RetrainOptions } from './models/retrain.js';
import type { ServedModel } from './models/served.js';
import { offerModel } from './models/shelf.js';
import { closeStore, openStore } from './store/open.js';
import type { Store } from './store/tables.js';

export interface TrackerOptions {
  /** The path of a SQLite file, or a PostgreSQL URL. */
  readonly db: string;
  /** It may be left out once the database holds one. */
  readonly model?: ModelData;
  /** At most one for each concept. */
  readonly riskModels?: readonly ModelData[];
  /** The exercises to recommend. The default is those that the model was trained on. */
  readonly catalogue?: readonly CatalogueEntry[];
  /** The states kept in memory. The default is 20,000. */
  readonly cachedLearners?: number;
}

const listRequest = (concept: string, options: ListOptions) => ({
  ...options,
  concept,
  since: secondsAgo(options.maxAge ?? 0),
});

/** Live figures over a durable log of answers. A read sees every write that was acknowledged before it. */
export class Tracker {
  /** Runs a change of the database, such as `activateModel` or `createKey`. */
  readonly write: Write;
  private readonly writer: Writer;
  private readonly cache: LearnerCache;
  private readonly classView: Background;
  private readonly chores: Background;
  private readonly retrainer: Retrainer;
  private readonly recommenders = new WeakMap<ServedModel, Recommender>();

  private constructor(
    readonly store: Store,
    private readonly options: TrackerOptions,
  ) {
    const { riskModels = [], cachedLearners = 20_000 } = options;
    const modules = modelNames().flatMap((name) =>
      modelSource(name) === name ? [] : modelSource(name),
    );
    const setup = { address: store.address, riskModels, modules, cachedLearners };
    this.cache = new LearnerCache(store.db, cachedLearners);
    // With a limit of 2 GB or more, V8 lets a heap grow to four times what is in use; below, to twice.
    this.classView = new Background(setup, { maxThreads: 1, idleTimeout: 3_600_000, heapMb: 2000 });
    this.chores = new Background(
      { ...setup, riskModels: [] },
      { maxThreads: 2, idleTimeout: 60_000 },
    );
    this.writer = new Writer(store, this.chores);
    this.write = this.writer.write;
    this.retrainer = new Retrainer(store, this.write, this.chores);
  }

  /** Opens or creates the database, and loads the models, so that a fault in any shows at once. */
  static async open(options: TrackerOptions): Promise<Tracker> {
    const tracker = new Tracker(await openStore(options.db, { create: !!options.model }), options);
    try {
      if (options.model) await offerModel(tracker.store.db, options.model);
      await tracker.cache.read([]);
      if (options.riskModels?.length) await tracker.classView.run('riskConcepts', undefined);
      return tracker;
    } catch (error) {
      await tracker.close();
      throw error;
    }
  }

  /** Stores all of the answers or none, and resolves once they are durable. */
  async record(answers: AnswerInput | readonly AnswerInput[]): Promise<Receipt> {
    return this.writer.append(checkAnswers(Array.isArray(answers) ? answers : [answers]));
  }

  regrade(id: string, score: z.input<typeof scoreSchema>) {
    return this.write((db) => regrade(db, id, parseSettings(scoreSchema, score)));
  }

  /** Removes a learner from the database and from its files, and gives the number of their answers. */
  async erase(learner: string): Promise<number> {
    const count = await this.writer.erase(learner);
    // Drops their state from memory.
    await this.cache.read([]);
    return count;
  }

  /** In the learner's order: by time, and then as they arrived. */
  answers(learner: string, page: Page = {}) {
    return readAnswerPage(this.store.db, learner, page);
  }

  private readonly ask = batched(async (requests: PredictionRequest[]) =>
    predictAll(requests, await this.cache.read(requests.map(({ learner }) => learner))),
  );

  async predict(request: PredictionRequest) {
    checkRequest(request);
    return this.ask(request);
  }

  async mastery(learner: string, concepts?: readonly string[]) {
    return masteryOf(learner, await this.cache.read([learner]), concepts);
  }

  async recommend(
    id: string,
    wanted: { readonly concept?: string; readonly count?: number } = {},
  ): Promise<{ prior: boolean; items: Recommendation[] }> {
    const { model, learners } = await this.cache.read([id]);
    const { catalogue } = this.options;
    const recommender =
      this.recommenders.get(model) ?? new Recommender(model.fitted, { catalogue });
    this.recommenders.set(model, recommender);
    return { prior: learners[0].answers === 0, items: recommender.recommend(learners[0], wanted) };
  }

  course(learner: string, concept: string) {
    return this.classView.run('course', { learner, concept });
  }

  concepts(maxAge = 0) {
    return this.classView.run('concepts', secondsAgo(maxAge));
  }

  atRisk(concept: string, options: ListOptions = {}) {
    return this.classView.run('atRisk', listRequest(concept, options));
  }

  heatMap(concept: string, options: ListOptions = {}) {
    return this.classView.run('heatMap', listRequest(concept, options));
  }

  /** `given` says whether it is the model that a tracker was last opened with. */
  async modelInService() {
    const { head, model } = await this.cache.read([]);
    return { id: model.id, name: model.fitted.name, given: model.id === head.given_model };
  }

  /** Starts a job and returns at once. `findModel` tells how it ends. */
  async retrain(options: RetrainOptions = {}) {
    return this.retrainer.start((await this.cache.read([])).model, options);
  }

  get load(): { cachedLearners: number; waitingAnswers: number } {
    return { cachedLearners: this.cache.size, waitingAnswers: this.writer.waiting };
  }

  /** Answers that are on their way are stored first. */
  async close(): Promise<void> {
    await this.retrainer.stop();
    await this.writer.flush();
    await Promise.all([this.classView.close(), this.chores.close()]);
    await closeStore(this.store);
  }
}
