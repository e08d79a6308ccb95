import { Vocabulary } from '../vocabulary.js';
import type { Question } from './log.js';

const SPECIAL = /[;\\]/;

/** Joins with `;`, and escapes a `;` or `\` inside a name with `\`. */
export function joinConcepts(concepts: readonly string[]): string {
  if (concepts.length === 1 && !SPECIAL.test(concepts[0])) return concepts[0];
  return concepts.map((name) => name.replace(/[;\\]/g, '\\$&')).join(';');
}

/** Undoes `joinConcepts`. Names are trimmed, and empty or repeated ones are left out. */
export function splitConcepts(text: string): string[] {
  if (!SPECIAL.test(text)) return text.trim() === '' ? [] : [text.trim()];
  const parts = text.match(/(?:\\[;\\]|[^;])+/g) ?? [];
  const names = parts.map((part) => part.replace(/\\([;\\])/g, '$1').trim());
  return [...new Set(names)].filter((name) => name !== '');
}

/** Text that two questions share exactly when they have the same item and concepts. */
export function questionId({ item, concepts }: Question): string {
  return `${item.length}:${item}${joinConcepts(concepts)}`;
}

/** Numbers distinct questions from 0, in order of first appearance. */
export class QuestionTable {
  readonly questions: Question[] = [];
  private readonly ids = new Vocabulary();

  add(question: Question): number {
    const index = this.ids.add(questionId(question));
    this.questions[index] ??= { item: question.item, concepts: question.concepts };
    return index;
  }
}
