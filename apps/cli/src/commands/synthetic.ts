import type { Command } from 'commander';
import { withDataOptions } from '../data-options.js';
import {
  addCommand,
  lazy,
  parseCount,
  parsePositive,
  parseShare,
  parseWhole,
  seedOption,
  threadsOption,
} from '../options.js';

/** The flags that `synthesise` reads, for each command that makes synthetic learners. */
export function withSynthesisOptions(command: Command): Command {
  return command
    .option(
      '--generator <name>',
      "latent, or the paper's distribution, resample or jitter, which reuse real paths",
      'latent',
    )
    .option('--ratio <r>', 'synthetic answers for each real one', parsePositive, 1)
    .option(
      '--epsilon <e>',
      'give each learner differential privacy with this budget',
      parsePositive,
    )
    .option('--delta <d>', 'the delta that goes with --epsilon (default: 1e-6)', parseShare)
    .option(
      '--struggling <share>',
      'share of learners to draw from the weakest quarter',
      parseShare,
    )
    .option(
      '--min-learners <n>',
      'learners who must share an item or move (default: 5; 10 or 20 where many only just reach that)',
      parseCount,
    )
    .option('--seed <n>', 'repeat a run; keep it secret (default: the secure source)', parseWhole);
}

export function addSyntheticCommands(program: Command): void {
  const synth = addCommand(
    program,
    'synth <data...>',
    'Make synthetic learners from real ones',
    'synth answers.csv --out synthetic.csv',
  )
    .requiredOption('--out <file>', 'the table to write')
    .addOption(threadsOption());
  withDataOptions(withSynthesisOptions(synth)).action(lazy(() => import('../actions/synth.js')));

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
