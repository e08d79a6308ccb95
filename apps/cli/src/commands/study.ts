import { type Command, InvalidArgumentError } from 'commander';
import { withDataOptions } from '../data-options.js';
import {
  addCommand,
  keyOption,
  lazy,
  parseCount,
  parseList,
  passMarkOption,
  seedOption,
  threadsOption,
  withRunOptions,
} from '../options.js';

function parseShares(text: string): number[] {
  const shares = parseList(text).map(Number);
  if (!shares.every(Number.isFinite))
    throw new InvalidArgumentError('Give numbers, such as 0,0.5,1.');
  return shares;
}

/** The flags of commands that fit many models. */
const withJobOptions = (command: Command) =>
  withRunOptions(withDataOptions(command))
    .addOption(passMarkOption())
    .addOption(seedOption())
    .option(
      '--db <url>',
      'leave the fits to `knowtrace worker`s that share this PostgreSQL database',
    );

export function addDemoCommand(program: Command): void {
  addCommand(
    program,
    'demo',
    'See the whole product at work on a simulated cohort',
    'demo --out demo',
  )
    .option('--out <folder>', 'where report.html and the data go', 'knowtrace-demo')
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(lazy(() => import('../actions/demo.js')));
}

export function addStudyCommands(program: Command): void {
  const experiment = addCommand(
    program,
    'experiment <data...>',
    'Test whether synthetic learners can stand in for real ones',
    'experiment answers.csv --out study',
  )
    .requiredOption('--out <folder>', 'where the results go; a stopped run resumes from there')
    .option('--models <names>', 'models to train (default: dkt,bkt)', parseList)
    .option(
      '--generators <names>',
      "to test and audit; also latent, latent-struggling (default: the paper's distribution,resample,jitter)",
      parseList,
    )
    .option(
      '--real-ratios <shares>',
      'shares of the real training data (default: 0,0.5,1)',
      parseShares,
    )
    .option(
      '--synthetic-ratios <shares>',
      'synthetic shares to add (default: 0,0.25,0.5,0.75,1,2,3)',
      parseShares,
    )
    .option('--repeats <n>', 'runs of the grid, each with the next seed', parseCount, 1)
    .addOption(keyOption('item for dkt, concept for bkt'));
  withJobOptions(experiment).action(lazy(() => import('../actions/experiment.js')));

  const compare = addCommand(
    program,
    'compare <data...>',
    'Set models side by side, cross-validated by learner',
    'compare answers.csv --models item-dkt,bkt --out comparison',
  )
    .option('--out <folder>', 'where report.html and comparison.json go')
    .option('--models <names>', 'models to compare (default: all)', parseList)
    .option('--folds <n>', 'folds of learners', parseCount, 5)
    .option('--group <column>', 'also give results for each value of this column')
    .option('--search', "try a few settings of each model, on the training folds' learners")
    .addOption(keyOption('concept'));
  withJobOptions(compare).action(lazy(() => import('../actions/compare.js')));

  addCommand(
    program,
    'worker',
    'Run the fits that wait in a shared database',
    'worker --db postgres://user@host/database',
  )
    .requiredOption('--db <url>', 'the PostgreSQL database')
    .addOption(threadsOption())
    .action(lazy(() => import('../actions/worker.js')));
}
