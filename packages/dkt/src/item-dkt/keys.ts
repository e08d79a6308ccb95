import { conceptNames, itemNames, type Question, Vocabulary } from '@knowtrace/core';

/** The key that every answer counts towards. */
export const EVERYTHING = 0;

/** The keys of a question's concepts and item, as far as training knew them. */
export interface QuestionKeys {
  readonly concepts: readonly number[];
  readonly item: number | undefined;
}

/** Numbers everything, then the concepts, then the items. */
export class Keys {
  private readonly concepts: Vocabulary;
  private readonly items: Vocabulary;

  constructor(questions: readonly Question[]) {
    this.concepts = new Vocabulary(conceptNames({ questions }));
    this.items = new Vocabulary(itemNames({ questions }));
  }

  get size(): number {
    return 1 + this.concepts.size + this.items.size;
  }

  of({ item, concepts }: Question): QuestionKeys {
    const index = this.items.indexOf(item);
    return {
      concepts: concepts.map((name) => this.concepts.indexOf(name) + 1).filter((key) => key > 0),
      item: index < 0 ? undefined : 1 + this.concepts.size + index,
    };
  }
}
