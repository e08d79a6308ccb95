import { InputError, joinConcepts, type Place } from '@knowtrace/core';
import { LIMITS } from '../limits.js';
import { batchOf, type Table, tableOf } from './table.js';

export type Placed = readonly [object: unknown, line: number];

/** A typed value as the text that a CSV file would hold. A list is joined as concepts are. */
export function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (typeof value !== 'object') return String(value);
  // Zero seconds are left out, as a typed time does not tell whether seconds were recorded.
  if (value instanceof Date) return value.toJSON()?.replace(':00.000Z', 'Z') ?? 'Invalid Date';
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  // xAPI names the members of a list by their `id`.
  const member = (one: unknown) => (isObject(one) ? one.id : one);
  const members = (Array.isArray(value) ? value : [value]).map(member);
  return joinConcepts(
    members.map((one) => (Array.isArray(one) ? '' : cellText(isObject(one) ? '' : one))),
  );
}

export function isObject(value: unknown): value is Record<string, unknown> {
  const isValue = Array.isArray(value) || value instanceof Date || value instanceof Uint8Array;
  return typeof value === 'object' && value !== null && !isValue;
}

/** Gives each key a column as it is met. A nested key is named `outer.inner`. */
class Keys {
  readonly columns = new Map<string, number>();

  cells(object: unknown, place: Place): string[] {
    if (!isObject(object)) {
      throw new InputError('Each answer must be an object, such as {"learner": "a", …}.', place);
    }
    const cells = new Array<string>(this.columns.size).fill('');
    this.add(object, '', 0, cells, place);
    return cells;
  }

  private add(object: object, prefix: string, depth: number, cells: string[], place: Place): void {
    if (depth > LIMITS.jsonDepth || this.columns.size > LIMITS.columns) {
      const limits = `${LIMITS.columns} keys, nested ${LIMITS.jsonDepth} deep`;
      throw new InputError(`Objects may have ${limits} at most.`, place);
    }
    for (const [key, value] of Object.entries(object)) {
      const name = prefix + key;
      if (isObject(value)) this.add(value, `${name}.`, depth + 1, cells, place);
      else {
        if (!this.columns.has(name)) this.columns.set(name, this.columns.size);
        cells[this.columns.get(name) as number] = cellText(value);
      }
    }
  }
}

/** Groups of objects as a table. A key that first comes in a later group starts a wider table. */
export async function* objectTables(
  file: string,
  groups: AsyncIterator<readonly Placed[]> | Iterator<readonly Placed[]>,
): AsyncGenerator<Table> {
  const keys = new Keys();
  async function nextRows() {
    const { done, value } = await groups.next();
    if (done) return undefined;
    const rows = value.map(([object, line]) => [keys.cells(object, { file, line }), line] as const);
    for (const [cells] of rows) while (cells.length < keys.columns.size) cells.push('');
    return rows;
  }

  let first = await nextRows();
  async function* batches(names: string[], start: typeof first) {
    first = undefined;
    yield batchOf([[names, start?.[0]?.[1] ?? 1] as const].values());
    let rows = start;
    for (; rows && keys.columns.size === names.length; rows = await nextRows()) {
      yield batchOf(rows.values());
    }
    first = rows;
  }
  do yield await tableOf(file, batches([...keys.columns.keys()], first));
  while (first);
}

export function* inGroups(objects: Iterable<unknown>): Generator<Placed[]> {
  let group: Placed[] = [];
  let line = 0;
  for (const object of objects) {
    if (group.push([object, ++line]) < 4096) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}
