import type { Command } from 'commander';
import { addCommand, lazy, parseCount, seedOption } from '../options.js';

export function addSyntheticCommands(program: Command): void {
  addCommand(
    program,
    'simulate',
    'Make up a cohort to try things on',
    'simulate --learners 200 --out answers.csv',
  )
    .requiredOption('--out <file>', 'the table to write')
    .option('--learners <n>', 'number of learners', parseCount, 200)
    .option('--answers <n>', 'mean number of answers of a learner', parseCount, 50)
    .option('--concepts <n>', 'number of concepts (default: 8)', parseCount)
    .option('--items <n>', 'number of items (default: 12 for each concept)', parseCount)
    .option('--right-wrong', 'no partial credit')
    .option('--catalog <file>', 'also write the items with their titles and prerequisites')
    .addOption(seedOption())
    .action(lazy(() => import('../actions/simulate.js')));
}
