import { type ParameterRow, RATE_NAMES, type RateName } from '@knowtrace/bkt';
import { InputError, isInputError, joinConcepts } from '@knowtrace/core';
import { type ReadOptions, readRecords, type TextRecord } from '@knowtrace/loaders';

const PYBKT_NAMES = new Map<string, RateName>([
  ['prior', 'prior'],
  ['learns', 'learn'],
  ['forgets', 'forget'],
  ['guesses', 'guess'],
  ['slips', 'slip'],
]);

/** One rate, and the cell that holds it. */
interface Entry {
  readonly record: TextRecord;
  readonly column: string;
  readonly concept: string;
  readonly group: string;
  readonly name: RateName;
}

async function ownEntries(path: string, options: ReadOptions): Promise<Entry[]> {
  const names = new Map([...RATE_NAMES.map((name) => [name, name] as const), ...PYBKT_NAMES]);
  const columns = { required: ['concept'], optional: ['class', ...names.keys()] };
  return (await readRecords(path, { ...options, ...columns })).flatMap((record) => {
    const { concept, class: group } = record.values;
    return [...names].map(([column, name]) => ({ record, column, concept, group, name }));
  });
}

/** pyBKT writes a pair of items as `['later'] ['earlier']`. */
function fromPyBktClass(group: string): string {
  const pair = /^\['?(.*?)'?\] \['?(.*?)'?\]$/.exec(group);
  if (pair) return joinConcepts([pair[2], pair[1]]);
  return /^[dD]efault$/.test(group) ? '' : group;
}

async function pyBktEntries(path: string, options: ReadOptions): Promise<Entry[]> {
  const required = ['skill', 'param', 'class', 'value'];
  return (await readRecords(path, { ...options, required })).flatMap((record) => {
    const { skill: concept, param, class: group } = record.values;
    const name = PYBKT_NAMES.get(param);
    if (!name) throw new InputError(`"${param}" is not a rate of BKT.`, record.place('param'));
    return { record, column: 'value', concept, group: fromPyBktClass(group), name };
  });
}

/** Reads what `knowtrace parameters` writes, or pyBKT's `params().to_csv()`. Empty cells are left free. */
export async function readParameterFile(
  path: string,
  options: ReadOptions,
): Promise<ParameterRow[]> {
  const entries = await ownEntries(path, options).catch((first) =>
    pyBktEntries(path, options).catch((second) => {
      throw isInputError(second) && second.place.column ? second : first;
    }),
  );
  const seen = new Set<string>();
  const rows = entries.flatMap(({ record, column, concept, group, name }): ParameterRow[] => {
    const value = record.number(column);
    if (value === undefined) return [];
    if (!(value >= 0 && value <= 1)) {
      throw new InputError(
        `${value} is not a chance. Give a number from 0 to 1.`,
        record.place(column),
      );
    }
    const id = JSON.stringify([concept, group, name]);
    if (seen.has(id)) {
      throw new InputError(
        `The ${name} of "${concept}" is given twice. Keep one.`,
        record.place(column),
      );
    }
    seen.add(id);
    return [{ concept, class: group, [name]: value }];
  });
  // pyBKT lists no forget rates for a model without forgetting.
  if (
    entries.length > 0 &&
    entries.every(({ column, name }) => column === 'value' && name !== 'forget')
  ) {
    return [...rows, ...entries.map(({ concept }) => ({ concept, forget: 0 }))];
  }
  if (rows.length > 0) return rows;
  throw new InputError(`There are no rates here. Give any of ${RATE_NAMES.join(', ')}.`, {
    file: path,
  });
}
