import { keysOf, type Question, Vocabulary } from '@knowtrace/core';

/** A question's numbers. Whatever training did not see has -1. */
export interface Numbered {
  readonly item: number;
  /** At least one: a question without concepts is its own. */
  readonly concepts: readonly { readonly name: string; readonly index: number }[];
}

/** Numbers the items and concepts of the training questions, the same way each time. */
export class Names {
  readonly items = new Vocabulary();
  readonly concepts = new Vocabulary();

  constructor(questions: readonly Question[]) {
    for (const question of questions) {
      if (question.item !== '') this.items.add(question.item);
      for (const concept of keysOf(question, 'concept')) this.concepts.add(concept);
    }
  }

  readonly encode = (question: Question): Numbered => ({
    item: this.items.indexOf(question.item),
    concepts: keysOf(question, 'concept').map((name) => ({
      name,
      index: this.concepts.indexOf(name),
    })),
  });
}
