import { InputError, isInputError, type ModelData } from '@knowtrace/core';
import type { RiskModel } from '@knowtrace/graph-kt';
import { LogCopy } from '../answers/log-copy.js';
import type { Database, Head } from '../store/tables.js';
import type { Ranking } from './ranking.js';

/** Reasons cost more than risks, so they are worked out for the top of the list, this many at a time. */
const EXPLAINED_AT_ONCE = 200;

async function loadAll(files: readonly ModelData[]): Promise<Map<string, RiskModel>> {
  const models = new Map<string, RiskModel>();
  for (const data of files) {
    const { loadRiskModel } = await import('@knowtrace/graph-kt');
    const model = await loadRiskModel(data, { threads: 1 });
    if (models.has(model.concept)) {
      throw new InputError(
        `Two risk models are for "${model.concept}". Give one for each concept.`,
      );
    }
    models.set(model.concept, model);
  }
  return models;
}

/** The risk models by concept. They weigh each learner against the class, and so read all answers. */
export class RiskModels {
  private loading: Promise<Map<string, RiskModel>> | undefined;
  private copy = new LogCopy();

  constructor(
    private readonly db: Database,
    private readonly files: readonly ModelData[],
  ) {}

  async concepts(): Promise<string[]> {
    return [...(await this.models()).keys()];
  }

  /** A ranking, or why there is none. */
  async rank(concept: string, head: Head, atLeast: number): Promise<Ranking | { because: string }> {
    const model = (await this.models()).get(concept);
    if (!model) return { because: 'There is no risk model for this concept.' };
    this.copy = await this.copy.update(this.db, head);
    const explain = EXPLAINED_AT_ONCE * Math.max(1, Math.ceil(atLeast / EXPLAINED_AT_ONCE));
    let ranked: ReturnType<RiskModel['rank']>;
    try {
      ranked = model.rank(this.copy.toLog(head), { explain, follow: 0, latest: true });
    } catch (error) {
      // Such as answers without times. The request is not at fault, and the tutor still needs a list.
      if (!isInputError(error)) throw error;
      return { because: `The risk model cannot read these answers. ${error.message}` };
    }
    const learners = ranked.learners.map(({ learner, risk, flagged, answers, reasons }) => ({
      learner,
      risk,
      flagged,
      answers,
      reasons: reasons.map(({ text }) => text),
    }));
    const explained = explain < learners.length ? explain : Number.POSITIVE_INFINITY;
    const notes = [`Risk is the chance of ${ranked.labelRule}.`, ...ranked.notes];
    return { method: 'risk-model', notes, learners, explained };
  }

  private models(): Promise<Map<string, RiskModel>> {
    this.loading ??= loadAll(this.files);
    return this.loading;
  }
}
