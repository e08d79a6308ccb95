import {
  type FittedModel,
  InputError,
  type Prediction,
  parseSettings,
  type Question,
} from '@knowtrace/core';
import * as z from 'zod';
import { Catalogue, type CatalogueEntry, exerciseId } from './catalogue.js';
import { reasonFor } from './reason.js';
import { unknownName } from './unknown.js';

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

export interface Learner<State> {
  /** The model's state after all of the learner's answers. */
  readonly state: State;
  /** Their latest answers, oldest first. */
  readonly recent: readonly Question[];
}

export interface Recommendation extends Prediction {
  /** '' where the data names concepts only. */
  readonly item: string;
  /** The concept that it was chosen for; '' where the data has none. */
  readonly concept: string;
  readonly title?: string;
  readonly link?: string;
  /** Set if it is practice on a weak prerequisite: the concept that builds on it. */
  readonly prerequisiteOf?: string;
  readonly reason: string;
}

/** A concept to practise, and why. */
export interface Goal {
  readonly concept: string;
  readonly mastery?: number;
  readonly prerequisiteOf?: string;
}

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
   * Up to `count` exercises, best first. Weak prerequisites take up to half of the list, at its
   * head. The default concept is the weakest of those in the learner's recent answers.
   */
  recommend(
    learner: Learner<State>,
    { concept, count = 5 }: { readonly concept?: string; readonly count?: number } = {},
  ): Recommendation[] {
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

  /** Nearest to the target first, and what was just seen last, the latest at the very end. */
  private rank({ state, recent }: Learner<State>, concept: string) {
    const { target, justSeen } = this.settings;
    const latest = recent.slice(Math.max(0, recent.length - justSeen));
    const recency = new Map(latest.map((question, i) => [exerciseId(question), i + 1]));
    const entries = concept === '' ? this.catalogue.all : this.catalogue.exercisesOf(concept);
    return this.model
      .ask(entries.map((question) => ({ state, question })))
      .map((prediction, i) => {
        const seen = recency.get(exerciseId(entries[i])) ?? 0;
        const cost = seen + Math.abs(prediction.expected - target);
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
