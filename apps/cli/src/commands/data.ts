import { type Command, Option } from 'commander';
import { withDataOptions } from '../data-options.js';
import { addCommand, lazy, parseList, parseShare, passMarkOption, seedOption } from '../options.js';

const keepOption = () =>
  new Option('--keep <columns>', 'further columns to carry over').argParser(parseList);

export function addDataCommands(program: Command): void {
  const add = (usage: string, description: string, example: string) =>
    withDataOptions(addCommand(program, usage, description, example));

  add('inspect <data...>', 'Check how data is read, and what it holds', 'inspect answers.csv')
    .option('--dropped <file>', 'write each dropped row and its reason to this file')
    .action(lazy(() => import('../actions/inspect.js')));

  add('convert <data...>', 'Write data as one plain table', 'convert quiz.xlsx --out answers.csv')
    .requiredOption('--out <file>', 'a .csv, .tsv, .jsonl (each also .gz) or .parquet file')
    .addOption(
      new Option('--to <layout>', 'layout to write')
        .choices(['knowtrace', 'pykt', 'pybkt'])
        .default('knowtrace'),
    )
    .addOption(keepOption())
    .addOption(passMarkOption())
    .action(lazy(() => import('../actions/convert.js')));

  add('split <data...>', 'Split data by learner', 'split answers.csv --test 0.2 --out parts')
    .requiredOption('--out <folder>', 'where train.csv and test.csv go')
    .option('--test <share>', 'share of the learners to hold out', parseShare, 0.2)
    .addOption(keepOption())
    .addOption(seedOption())
    .action(lazy(() => import('../actions/split.js')));
}
