import { type Command, Option } from 'commander';
import { withDataOptions } from '../data-options.js';
import { withExample } from '../help.js';
import {
  addCommand,
  lazy,
  modelModuleOption,
  parseCount,
  parseShare,
  parseWhole,
  passMarkOption,
  seedOption,
  withRunOptions,
} from '../options.js';

const TRAIN_EXAMPLE = 'risk train answers.csv --concept fractions --out risk.model';
const PREDICT_EXAMPLE =
  'risk predict risk.model answers.csv --top 30 --out risk.csv --report risk.html';

function add(parent: Command, usage: string, description: string, example: string): Command {
  return withRunOptions(withDataOptions(addCommand(parent, usage, description, example)));
}

function withRankOptions(command: Command): Command {
  return command
    .option('--top <n>', 'flag exactly this many (default: a risk of 0.5 or more)', parseCount)
    .option('--from <time>', 'start of the window (default: the first answer on the concept)')
    .option('--until <time>', 'end of the window (default: the latest answer on the concept)')
    .option('--latest', "for a model trained on first answers: read each learner's latest");
}

export function addRiskCommands(program: Command): void {
  const risk = program
    .command('risk')
    .description('Find the learners who need help with a concept');
  withExample(risk, TRAIN_EXAMPLE, PREDICT_EXAMPLE);

  add(
    risk,
    'train <data...>',
    'Train the learner-graph model, and judge it on held-out learners',
    TRAIN_EXAMPLE,
  )
    .requiredOption('--concept <name>', 'the concept to watch')
    .requiredOption('--out <file>', 'where the model goes')
    .option('--labels <file>', 'learner and label, 1 = needs help (default: from later answers)')
    .option('--steps <n>', 'time steps of the window (default: 10)', parseCount)
    .option('--from <time>', 'start of the window (default: the first answer on the concept)')
    .option(
      '--until <time>',
      'end of the window (default: the last answer; without labels, the median)',
    )
    .option('--first <n>', "cut each learner's first n answers into steps, not time", parseCount)
    .option('--top <n>', 'judge the precision among this many (default: a tenth)', parseCount)
    .addOption(passMarkOption())
    .addOption(seedOption())
    .optionsGroup('Settings of the model:')
    .addOption(
      new Option('--preset <name>', 'settings to start from').choices(['default', 'paper']),
    )
    .addOption(
      new Option('--links <rule>', 'what learners in a step must share').choices([
        'item',
        'concept',
      ]),
    )
    .option('--hidden <n>', "units of a network's state", parseCount)
    .option('--batch-size <n>', 'learners in a batch', parseCount)
    .option('--epochs <n>', 'run exactly this many (default: stop early)', parseCount)
    .option('--members <n>', 'networks to average, up to 5', parseCount)
    .action(lazy(() => import('../actions/risk-train.js')));

  withRankOptions(
    add(
      risk,
      'predict <model> <data...>',
      'Rank learners by their risk, with reasons',
      PREDICT_EXAMPLE,
    ).requiredOption('--out <file>', 'where the table goes'),
  )
    .option('--report <file>', "an HTML page with the list, each learner's course and the graph")
    .option('--gexf <folder>', "write each step's graph there, for Gephi")
    .option('--explain <n>', 'give reasons to this many from the top (default: all)', parseWhole)
    .action(lazy(() => import('../actions/risk-predict.js')));

  withRankOptions(
    add(
      program,
      'recommend <model> <data...>',
      'Recommend next exercises, with a reason each',
      'recommend course.model answers.csv --risk risk.model --catalog items.csv',
    )
      .option('--learner <id>', 'the one learner to advise (default: all, or those flagged)')
      .option('--concept <name>', "default: the risk model's, or the weakest recent one")
      .option('--catalog <file>', 'a table of item, concept, title, link and prerequisites')
      .option('--count <n>', 'exercises for each learner (default: 5)', parseCount)
      .option('--target <grade>', 'expected grade to aim for (default: 0.7)', parseShare)
      .option('--out <file>', 'write them as a table')
      .addOption(modelModuleOption())
      .optionsGroup('Flagging learners:')
      .option('--risk <model>', 'advise the learners whom this risk model flags'),
  ).action(lazy(() => import('../actions/recommend.js')));
}
