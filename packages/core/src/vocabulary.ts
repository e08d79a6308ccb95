/** Numbers names from 0, in order of first appearance. */
export class Vocabulary {
  readonly names: string[] = [];
  private readonly indices = new Map<string, number>();

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  get size(): number {
    return this.names.length;
  }

  /** The name's number, which is new if the name is. */
  add(name: string): number {
    let index = this.indices.get(name);
    if (index === undefined) {
      index = this.names.push(name) - 1;
      this.indices.set(name, index);
    }
    return index;
  }

  /** The name's number, or -1. */
  indexOf(name: string): number {
    return this.indices.get(name) ?? -1;
  }
}
