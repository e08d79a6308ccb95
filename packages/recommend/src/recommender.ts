import {
  answersOf,
  type FittedModel,
  InputError,
  type Log,
  parseSettings,
  unknownName,
} from '@knowtrace/core';
import * as z from 'zod';
import { Catalogue, type CatalogueEntry, exerciseId } from './catalogue.js';
import { reasonFor } from './reason.js';
import type { Advice, Goal, Learner, Recommendation, Wish } from './types.js';

const settings = z.object({
  /** The expected grade to aim for. */
  target: z.number().gt(0).lt(1).default(0.7),
  /** A prerequisite with less mastery than this is weak. */
  weakBelow: z.number().min(0).max(1).default(0.5),
  /** The exercises of this many latest answers count as just seen. */
  justSeen: z.int().min(0).default(5),
});

export interface RecommenderOptions extends z.input<typeof settings> {
  /** The exercises to choose from. The default is those that the model was trained on. */
  readonly catalogue?: readonly CatalogueEntry[];
}

/** Networks step many learners faster than one. */
const LEARNERS_AT_ONCE = 256;
const RECENT_ANSWERS = 20;

/** Ranks exercises for one learner at a time, from any model's predictions. */
export class Recommender<State = unknown> {
  private readonly catalogue: Catalogue;
  private readonly settings: z.output<typeof settings>;

  constructor(
    private readonly model: FittedModel<State>,
    options: RecommenderOptions = {},
  ) {
    this.settings = parseSettings(settings, options);
    this.catalogue = new Catalogue(options.catalogue ?? model.questions);
    if (this.catalogue.all.length === 0) throw new InputError('The catalogue has no exercises.');
  }

  /**
   * The exercises for one learner, best first. Weak prerequisites take up to half of the list, at its head.
   */
  recommend(learner: Learner<State>, { concept, count = 5 }: Wish = {}): Recommendation[] {
    if (concept !== undefined && this.catalogue.exercisesOf(concept).length === 0) {
      throw unknownName('concept', concept, this.catalogue.concepts);
    }
    const goal = concept === undefined ? this.weakestConcept(learner) : { concept };
    const chosen = new Map<string, Recommendation>();
    const fill = (from: Goal, limit: number) => {
      if (chosen.size >= limit) return;
      for (const { entry, prediction, seen } of this.rank(learner, from.concept)) {
        if (chosen.size >= limit) return;
        if (chosen.has(exerciseId(entry))) continue;
        const { item, title, link } = entry;
        const { concept, prerequisiteOf } = from;
        const reason = reasonFor(from, prediction.expected, this.settings.target, seen);
        const place = { item, concept, title, link, prerequisiteOf };
        chosen.set(exerciseId(entry), { ...place, ...prediction, reason });
      }
    };
    const weak = this.weakPrerequisites(learner.state, goal.concept);
    const [room, share] = [Math.ceil(count / 2), Math.ceil(count / 2 / weak.length)];
    for (const prerequisite of weak) fill(prerequisite, Math.min(room, chosen.size + share));
    fill(goal, count);
    return [...chosen.values()];
  }

  /** The exercises for each of these learners, after all of their answers in the log. */
  *recommendFor(log: Log, learners: readonly string[], wish: Wish = {}): Generator<Advice> {
    const numbers = new Map(log.learners.map((learner, l) => [learner, l]));
    for (let first = 0; first < learners.length; first += LEARNERS_AT_ONCE) {
      const updates = learners.slice(first, first + LEARNERS_AT_ONCE).map((learner) => {
        const l = numbers.get(learner);
        if (l === undefined) throw unknownName('learner', learner, log.learners);
        return { learner, state: this.model.start(), answers: answersOf(log, l) };
      });
      this.model.advance(updates);
      for (const { learner, state, answers } of updates) {
        const recent = answers.slice(-Math.max(RECENT_ANSWERS, this.settings.justSeen));
        yield { learner, recommendations: this.recommend({ state, recent }, wish) };
      }
    }
  }

  /** Nearest to the target first; then what belongs to a later concept; then what was just seen, the latest last. */
  private rank({ state, recent }: Learner<State>, concept: string) {
    const { target, justSeen } = this.settings;
    const latest = recent.slice(Math.max(0, recent.length - justSeen));
    const recency = new Map(latest.map((question, i) => [exerciseId(question), i + 1]));
    const entries = concept === '' ? this.catalogue.all : this.catalogue.exercisesOf(concept);
    return this.model
      .ask(entries.map((question) => ({ state, question })))
      .map((prediction, i) => {
        const seen = recency.get(exerciseId(entries[i])) ?? 0;
        const ahead = this.catalogue.buildsOn(entries[i].concepts[0], concept);
        const cost = 2 * seen + Number(ahead) + Math.abs(prediction.expected - target);
        return { entry: entries[i], prediction, seen: seen > 0 && entries[i].item !== '', cost };
      })
      .sort((a, b) => a.cost - b.cost);
  }

  private weakestFirst(state: State, concepts: readonly string[]) {
    if (concepts.length === 0) return [];
    return this.model
      .mastery(state, concepts)
      .map((mastery, i) => ({ concept: concepts[i], mastery }))
      .sort((a, b) => a.mastery - b.mastery);
  }

  private weakestConcept({ state, recent }: Learner<State>): Goal {
    const met = [...new Set(recent.flatMap(({ concepts }) => concepts))].filter(
      (concept) => this.catalogue.exercisesOf(concept).length > 0,
    );
    // Someone who has met none starts where the catalogue does.
    return this.weakestFirst(state, met)[0] ?? { concept: this.catalogue.concepts[0] ?? '' };
  }

  /** Each comes after its own weak prerequisites. A circle ends where it meets itself. */
  private weakPrerequisites(state: State, concept: string, visited = new Set([concept])): Goal[] {
    const fresh = this.catalogue.prerequisitesOf(concept).filter((name) => !visited.has(name));
    for (const name of fresh) visited.add(name);
    return this.weakestFirst(state, fresh)
      .filter(({ mastery }) => mastery < this.settings.weakBelow)
      .flatMap((weak) => [
        ...this.weakPrerequisites(state, weak.concept, visited),
        { ...weak, prerequisiteOf: concept },
      ]);
  }
}
