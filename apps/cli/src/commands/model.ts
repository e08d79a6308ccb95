import { type Command, InvalidArgumentError, Option } from 'commander';
import { withDataOptions } from '../data-options.js';
import {
  addCommand,
  keyOption,
  lazy,
  modelModuleOption,
  parseCount,
  parseShare,
  parseWhole,
  passMarkOption,
  seedOption,
  withRunOptions,
} from '../options.js';

// Spelt out, as help must not wait for the models to load. A test holds it to the real table.
const MODELS = 'item-dkt (default), dkt, bkt, best-lr, pfa, elo, item-mean, always-pass';

function parseSetting(text: string, earlier: readonly string[][] = []): string[][] {
  const [, name, value] = /^([\w-]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give NAME=VALUE, such as forgetting=false.');
  return [...earlier, [name, value]];
}

const thresholdOption = () =>
  new Option('--threshold <p>', 'mastery that counts as mastered')
    .argParser(parseShare)
    .default(0.95);

export function addModelCommands(program: Command): void {
  const add = (usage: string, description: string, example: string) =>
    withRunOptions(withDataOptions(addCommand(program, usage, description, example)));
  const addUse = (name: string, description: string, flags: string) =>
    add(
      `${name} <model> <data...>`,
      description,
      `${name} course.model answers.csv${flags}`,
    ).addOption(modelModuleOption());

  add('train <data...>', 'Train a model', 'train answers.csv --model bkt --out course.model')
    .requiredOption('--out <file>', 'where the model goes')
    .option('--model <name>', `${MODELS}, or the path of a module`)
    .addOption(seedOption())
    .addOption(passMarkOption())
    .optionsGroup('Settings of the model:')
    .addOption(keyOption('concept'))
    .option('--hidden <n>', "units of a network's state", parseCount)
    .option('--batch-size <n>', 'size of a batch, for networks', parseCount)
    .option(
      '--epochs <n>',
      'run exactly this many, on all learners (default: stop early)',
      parseCount,
    )
    .option('--unbounded', "let BKT's rates take any value, as pyBKT does")
    .option('--parameters <file>', 'a table of BKT rates to hold fixed')
    .option(
      '--set <name=value>',
      'any setting that `knowtrace models` lists; repeatable',
      parseSetting,
    )
    .action(lazy(() => import('../actions/train.js')));

  addUse('predict', 'Predict each answer from the earlier ones', ' --out predictions.csv')
    .requiredOption('--out <file>', 'where the table goes')
    .action(lazy(() => import('../actions/predict.js')));

  addUse('evaluate', 'Score a model, best on learners it was not trained on', '')
    .addOption(
      new Option('--resamples <n>', 'draws of learners behind the intervals').argParser(parseWhole),
    )
    .addOption(seedOption())
    .addOption(
      Object.assign(passMarkOption(), {
        description: "lowest grade that passes (default: the model's)",
      }),
    )
    .action(lazy(() => import('../actions/evaluate.js')));

  addUse('mastery', "Write each learner's mastery of each concept", ' --out mastery.csv')
    .requiredOption('--out <file>', 'where the table goes')
    .addOption(thresholdOption())
    .action(lazy(() => import('../actions/mastery.js')));

  addCommand(
    program,
    'parameters <model>',
    "Show a BKT model's rates",
    'parameters course.model --out rates.csv',
  )
    .option('--out <file>', 'write them as a table that `train --parameters` reads')
    .addOption(thresholdOption())
    .action(lazy(() => import('../actions/parameters.js')));

  addCommand(program, 'models [name]', 'List the models and their settings', 'models bkt').action(
    lazy(() => import('../actions/models.js')),
  );
}
