// Every command as a user runs it, start-up and files included, on data of many shapes.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadLog, writeTable } from '@knowtrace/loaders';
import { CLI, measure, median, printHead, printRow, realData, simulated } from './measure.mjs';
import { formatCost, riskTask, SHAPES, tabulate } from './shapes.mjs';

/**
 * The table shows the first part, which has every flag that changes the amount of work. `@name`
 * is a file, made by the first command that names it. Commands that fit many models get quick ones.
 */
const COMMANDS = {
  simulate: 'SHAPE --out @data.csv',
  inspect: '@data.csv',
  convert: '@data.csv --out @converted.csv',
  split: '@data.csv --out @parts',
  'train --model bkt': '@data.csv --out @bkt',
  'train --model dkt --epochs 1': '@data.csv --out @dkt',
  'train --epochs 1': '@data.csv --out @model',
  parameters: '@bkt',
  predict: '@model @data.csv --out @predictions.csv',
  evaluate: '@model @data.csv',
  mastery: '@model @data.csv --out @mastery.csv',
  recommend: '@model @data.csv --out @advice.csv',
  'compare --models elo,bkt --folds 2': '@data.csv --out @comparison',
  synth: '@parts/train.csv --seed 1 --out @synthetic.csv',
  'audit --model item-mean':
    '--real @parts/train.csv --holdout @parts/test.csv --synthetic @synthetic.csv --out @audit',
  'release --model item-mean': '@data.csv --seed 1 --out @release',
  'experiment --models elo --generators resample --real-ratios 0 --synthetic-ratios 1':
    '@data.csv --out @study',
  'risk train --epochs 3': '@data.csv TASK --out @risk',
  'risk predict': '@risk @data.csv --out @risks.csv',
  import: '@data.csv --db @db',
  export: '--db @db --out @exported.csv',
  erase: 'LEARNER --db @db',
};

/** One run is steady enough for anything that takes this long. */
const LONG_SECONDS = 1;

function medianCost(args, rounds, made = []) {
  const runs = [];
  do {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    runs.push(measure(process.execPath, args));
  } while (runs.length < rounds && runs[0].seconds < LONG_SECONDS);
  const of = (key) => median(runs.map((run) => run[key]));
  return { seconds: of('seconds'), megabytes: of('megabytes') };
}

const filesOf = (command) => COMMANDS[command].match(/@[\w.]+/g);
const makerOf = (file) => Object.keys(COMMANDS).find((command) => filesOf(command).includes(file));

/** Gives a function that times a command on the shape, after whatever makes its inputs. */
function commandRunner(shape, folder) {
  const { real, ...options } = SHAPES[shape];
  const pathOf = (word) =>
    real && word === '@data.csv' ? realData(real) : word.replace(/^@/, () => `${folder}/`);
  const data = async () => (await loadLog(pathOf('@data.csv'))).log;
  const words = {
    SHAPE: () => Object.entries(options).map(([name, value]) => `--${name}=${value}`),
    LEARNER: async () => (await data()).learners[0],
    async TASK() {
      const { concept, labels } = riskTask(await data());
      await writeTable(pathOf('@labels.csv'), ['learner', 'label'], labels);
      return ['--concept', concept, '--labels', pathOf('@labels.csv')];
    },
  };
  const done = new Set(real ? ['simulate'] : []);

  return async function run(command, rounds) {
    if (done.has(command)) return '';
    for (const maker of filesOf(command).map(makerOf)) if (maker !== command) await run(maker, 1);
    const args = COMMANDS[command].split(' ').map((word) => words[word]?.() ?? pathOf(word));
    const made = filesOf(command).filter((file) => makerOf(file) === command);
    const line = [CLI, ...command.split(' '), ...(await Promise.all(args)).flat()];
    // A second erasure would find nothing to do.
    const cost = medianCost(line, command === 'erase' ? 1 : rounds, made.map(pathOf));
    done.add(command);
    return cost;
  };
}

function timeSmallWork({ scratch, wanted }) {
  const class30 = () => simulated(scratch, '--learners 30 --answers 20 --concepts 3');
  const lines = {
    'An empty Node script': () => ['-e', ''],
    '--help': () => [CLI, '--help'],
    models: () => [CLI, 'models'],
    'keys create': () => [CLI, 'keys', 'create', 'a', '--scope=read', `--db=${scratch}/keys.db`],
    'train on a class of 30': () => [CLI, 'train', class30(), '--out', join(scratch, 'model')],
    demo: () => [CLI, 'demo', '--out', join(scratch, 'demo')],
  };
  printHead(['With default settings', 'Cost']);
  for (const [name, args] of Object.entries(lines))
    if (wanted(name)) printRow([name, formatCost(medianCost(args(), 9))]);
  console.log();
}

export async function timeCommands({ scratch, rounds, wanted }) {
  timeSmallWork({ scratch, wanted });
  await tabulate('Command', async function* (shape) {
    const folder = mkdtempSync(join(scratch, 'shape-'));
    const run = commandRunner(shape, folder);
    for (const command of Object.keys(COMMANDS).filter((name) => wanted(`${name} on ${shape}`))) {
      const cost = await run(command, rounds).catch((error) => {
        console.error(error.message);
        process.exitCode = 1;
        return 'failed';
      });
      yield [`\`${command}\``, cost];
    }
    rmSync(folder, { recursive: true });
  });
}
