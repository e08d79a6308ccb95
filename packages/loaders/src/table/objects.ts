import { InputError, type Place } from '@knowtrace/core';
import { LIMITS } from '../limits.js';
import { BlockBuilder, blockOf, isObject } from './block-builder.js';
import type { Block } from './row.js';
import { type Table, tableOf } from './table.js';

/** Gives each key a column as it is met. A nested key is named `outer.inner`. */
export class Keys {
  readonly columns = new Map<string, number>();
  /** The cells that each row is given. */
  width = 0;

  addRow(block: BlockBuilder, object: unknown, place: Required<Omit<Place, 'column'>>): void {
    if (!isObject(object)) {
      throw new InputError('Each answer must be an object, such as {"learner": "a", …}.', place);
    }
    block.row(this.width, place.line);
    this.add(block, object, undefined, 0, place);
  }

  private add(
    block: BlockBuilder,
    object: Record<string, unknown>,
    outer: string | undefined,
    depth: number,
    place: Place,
  ): void {
    for (const key of Object.keys(object)) {
      if (depth > LIMITS.jsonDepth || this.columns.size > LIMITS.columns) {
        const limits = `${LIMITS.columns} keys, nested ${LIMITS.jsonDepth} deep`;
        throw new InputError(`Objects may have ${limits} at most.`, place);
      }
      const name = outer === undefined ? key : `${outer}.${key}`;
      const value = object[key];
      if (isObject(value)) {
        this.add(block, value, name, depth + 1, place);
        continue;
      }
      const column = this.columns.get(name);
      if (column === undefined) this.columns.set(name, this.columns.size);
      else if (column < this.width) block.cell(column, value);
    }
  }
}

/** Makes a block of some objects. It is called again if they turn out to have new keys. */
export type Group = (keys: Keys) => Block;

/** Groups of objects as a table. A key that first comes in a later group starts a wider table. */
export async function* objectTables(
  file: string,
  groups: AsyncIterator<Group> | Iterator<Group>,
): AsyncGenerator<Table> {
  const keys = new Keys();
  async function nextBlock() {
    const { done, value: group } = await groups.next();
    if (done) return undefined;
    const block = group(keys);
    if (keys.width === keys.columns.size) return block;
    keys.width = keys.columns.size;
    return group(keys);
  }

  let first = await nextBlock();
  async function* blocks(names: string[], start: typeof first) {
    first = undefined;
    yield blockOf(names, start?.bounds[1] ?? 1);
    let block = start;
    for (; block && keys.width === names.length; block = await nextBlock()) yield block;
    first = block;
  }
  do yield await tableOf(file, blocks([...keys.columns.keys()], first));
  while (first);
}

const OBJECTS_IN_GROUP = 4096;

export function* inGroups(file: string, objects: Iterable<unknown>): Generator<Group> {
  const groupOf = (some: unknown[], firstLine: number) => (keys: Keys) => {
    const block = new BlockBuilder();
    for (const [i, one] of some.entries()) keys.addRow(block, one, { file, line: firstLine + i });
    return block.finish();
  };
  let some: unknown[] = [];
  let line = 1;
  for (const object of objects) {
    if (some.push(object) < OBJECTS_IN_GROUP) continue;
    yield groupOf(some, line);
    line += some.length;
    some = [];
  }
  if (some.length > 0) yield groupOf(some, line);
}
