// Every command as a user runs it, start-up and files included, on data of many shapes.
import { join } from 'node:path';
import {
  CLI,
  measure,
  median,
  printHead,
  printRow,
  realData,
  simulated,
  threeDigits,
} from './measure.mjs';

/** Flags of `simulate`, or a real file. */
const SHAPES = {
  'class of 30': '--learners 30 --answers 20 --concepts 3',
  OULAD: { real: 'splits/oulad_train.csv.gz', concept: 'FFF' },
  assist17: { real: 'splits/assist17_train.csv.gz', concept: '65' },
  '740k answers': '--learners 14800',
  '7.4M answers': '--learners 148000',
  'sequences of 7,000': '--learners 30 --answers 7000',
  '100k items': '--learners 4000 --items 100000 --concepts 100',
  '1 concept': '--learners 4000 --concepts 1',
  '1,000 concepts': '--learners 4000 --concepts 1000',
};

/** In order, as some use the model that an earlier one wrote. */
const COMMANDS = {
  inspect: 'inspect DATA',
  convert: 'convert DATA --out OUT.csv',
  'train bkt': 'train DATA --model bkt --out OUT.bkt',
  'train dkt': 'train DATA --model dkt --out OUT.dkt',
  train: 'train DATA --out OUT.model',
  predict: 'predict OUT.model DATA --out OUT.csv',
  evaluate: 'evaluate OUT.model DATA',
  synth: 'synth DATA --out OUT.csv --seed 1',
  'risk train': 'risk train DATA --concept CONCEPT --first 2 --pass-mark 0.7 --out OUT.risk',
  'risk predict': 'risk predict OUT.risk DATA --out OUT.csv',
  release: 'release DATA --out OUT --seed 1',
};

/** One run is steady enough for anything that takes this long. */
const LONG_SECONDS = 2;

function cell(args, rounds) {
  const runs = [measure(process.execPath, args)];
  while (runs.length < rounds && runs[0].seconds < LONG_SECONDS)
    runs.push(measure(process.execPath, args));
  const of = (key) => median(runs.map((run) => run[key]));
  return `${threeDigits(of('seconds'))} s, ${Math.round(of('megabytes'))} MB`;
}

export function timeCommands({ scratch, rounds, wanted }) {
  console.log(
    `Empty Node script: ${cell(['-e', ''], 21)}. --help: ${cell([CLI, '--help'], 21)}.\n`,
  );
  printHead(['Data', ...Object.keys(COMMANDS)]);
  for (const [shape, source] of Object.entries(SHAPES)) {
    if (source.real && !realData('')) {
      printRow([shape, 'not run: set KNOWTRACE_DATA']);
      continue;
    }
    const fill = (word) =>
      word
        .replace('DATA', () => (source.real ? realData(source.real) : simulated(scratch, source)))
        .replace('CONCEPT', source.concept ?? 'addition')
        .replace(/^OUT/, () => join(scratch, shape));
    const cells = Object.entries(COMMANDS).map(([name, line]) => {
      if (!wanted(`${shape} ${name}`)) return '';
      try {
        return cell([CLI, ...line.split(' ').map(fill)], rounds);
      } catch (error) {
        console.error(error.message);
        return 'failed';
      }
    });
    if (cells.some(Boolean)) printRow([shape, ...cells]);
  }
}
