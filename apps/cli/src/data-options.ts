import type { LoadOptions } from '@knowtrace/loaders';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { SHARED_GROUPS } from './help.js';
import { parseList, parsePositive } from './options.js';

export type DataFlags = Omit<LoadOptions, 'onDrop' | 'onProgress' | 'keep'>;

/** Takes `learner=Name`, or several such pairs joined with commas. A name may hold commas too. */
function parseMap(text: string, earlier: object = {}): object {
  const pairs = text.split(/,(?=\s*\w+=)/).map((pair) => {
    const [, field, column] = /^\s*(\w+)\s*=(.*)$/.exec(pair) ?? [];
    if (!field) throw new InvalidArgumentError('Give FIELD=COLUMN, such as learner=Student.');
    return [field.toLowerCase(), column.trim()];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

/** Adds the flags of every command that reads answers. */
export function withDataOptions(command: Command): Command {
  const options = [
    new Option('--format <name>', 'layout of the data (default: recognised)'),
    new Option('--map <field=column>', 'the column of a field; repeatable').argParser(parseMap),
    new Option('--max-score <n>', 'full marks, if the data gives none').argParser(parsePositive),
    new Option('--ignore <columns>', 'columns to pass over').argParser(parseList),
    new Option('--dates <order>', 'how to read 01/02/2024').choices(['day-first', 'month-first']),
    new Option('--decimal <mark>', 'how to read 1,234').choices(['point', 'comma']),
    new Option('--encoding <name>', 'text encoding, such as gbk or windows-1251'),
    new Option('--sheet <name>', 'the one sheet of a workbook to read'),
  ];
  for (const option of options) command.addOption(option.helpGroup(SHARED_GROUPS.data));
  return command;
}
