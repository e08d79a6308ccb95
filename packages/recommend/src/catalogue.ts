import { type Question, questionId } from '@knowtrace/core';

/** An exercise that may be recommended. */
export interface CatalogueEntry {
  readonly item: string;
  /** The first is what the exercise is mainly about. */
  readonly concepts: readonly string[];
  readonly title?: string;
  readonly link?: string;
  /** The concepts that should be known before its first concept. */
  readonly prerequisites?: readonly string[];
}

/** Names an exercise: by its item, or by its concepts where the data has no items. */
export const exerciseId = (question: Question): string =>
  questionId(question.item === '' ? question : { item: question.item, concepts: [] });

/** Exercises by concept, and what each concept builds on. Entries of one item are merged. */
export class Catalogue {
  readonly all: readonly CatalogueEntry[];
  private readonly byConcept = new Map<string, CatalogueEntry[]>();
  private readonly builtOn = new Map<string, Set<string>>();

  constructor(entries: readonly CatalogueEntry[]) {
    const merged = new Map<string, CatalogueEntry>();
    for (const entry of entries) {
      const earlier = merged.get(exerciseId(entry));
      merged.set(exerciseId(entry), {
        item: entry.item,
        concepts: [...new Set([...(earlier?.concepts ?? []), ...entry.concepts])],
        title: earlier?.title || entry.title || undefined,
        link: earlier?.link || entry.link || undefined,
      });
      const needed = this.builtOn.get(entry.concepts[0]) ?? new Set();
      for (const prerequisite of entry.prerequisites ?? []) needed.add(prerequisite);
      this.builtOn.set(entry.concepts[0], needed);
    }
    this.all = [...merged.values()];
    for (const entry of this.all) {
      for (const concept of entry.concepts) {
        if (!this.byConcept.get(concept)?.push(entry)) this.byConcept.set(concept, [entry]);
      }
    }
  }

  get concepts(): string[] {
    return [...this.byConcept.keys()];
  }

  exercisesOf(concept: string): readonly CatalogueEntry[] {
    return this.byConcept.get(concept) ?? [];
  }

  buildsOn(concept: string, prerequisite: string): boolean {
    return this.builtOn.get(concept)?.has(prerequisite) === true;
  }

  /** The prerequisites that have exercises. */
  prerequisitesOf(concept: string): string[] {
    return [...(this.builtOn.get(concept) ?? [])].filter((name) => this.byConcept.has(name));
  }
}
