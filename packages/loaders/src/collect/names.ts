import { joinConcepts, type Question, Vocabulary } from '@knowtrace/core';

/** Numbers ids. An accent counts the same as one character or as two, and the first spelling stays. */
export class Names {
  readonly names: string[] = [];
  private readonly keys = new Vocabulary();

  /** The name's number, or -1 for an empty name. */
  add(name: string): number {
    if (name === '') return -1;
    const index = this.keys.add(name.normalize());
    this.names[index] ??= name;
    return index;
  }
}

/** Numbers items, sets of concepts, and their pairs. -1 stands for no item, and for no concept. */
export class Questions {
  readonly items = new Names();
  readonly questions: Question[] = [];
  /** For each question, the number of its item. */
  readonly itemOf: number[] = [];
  private readonly concepts = new Names();
  private readonly setKeys = new Vocabulary();
  private readonly sets: string[][] = [];
  /** Most items have one set of concepts, so the first pair of each is found without a map. */
  private readonly firstSet: number[] = [];
  private readonly firstQuestion: number[] = [];
  private readonly others = new Map<number, number>();

  conceptSet(names: readonly string[]): number {
    const numbers = new Set(names.map((name) => this.concepts.add(name.trim())));
    numbers.delete(-1);
    if (numbers.size === 0) return -1;
    const concepts = Array.from(numbers, (number) => this.concepts.names[number]);
    const index = this.setKeys.add(joinConcepts(concepts));
    this.sets[index] ??= concepts;
    return index;
  }

  /** The question's number, or -1 if it has neither an item nor a concept. */
  pair(item: number, set: number): number {
    const slot = item < 0 ? 2 * set + 1 : 2 * item;
    if (slot < 0) return -1;
    if (slot < this.firstSet.length && this.firstSet[slot] === set) return this.firstQuestion[slot];
    const key = item * 2 ** 26 + set;
    return this.others.get(key) ?? this.add(item, set, slot, key);
  }

  private add(item: number, set: number, slot: number, key: number): number {
    const question = this.questions.length;
    this.questions.push({ item: this.items.names[item] ?? '', concepts: this.sets[set] ?? [] });
    this.itemOf.push(item);
    while (this.firstSet.length <= slot) {
      this.firstSet.push(-2);
      this.firstQuestion.push(-1);
    }
    if (this.firstSet[slot] === -2) {
      this.firstSet[slot] = set;
      this.firstQuestion[slot] = question;
    } else this.others.set(key, question);
    return question;
  }
}
