// Our models with default settings beside the peers, trained on a training split and scored on its test split.
import { join } from 'node:path';
import { mean } from '@knowtrace/core';
import { readRecords } from '@knowtrace/loaders';
import { auc } from '@knowtrace/metrics';
import { CLI, measure, printHead, printRow, realData, split, threeDigits } from './measure.mjs';
import { pyBkt, python, run } from './programs.mjs';
import { SPLITS } from './shapes.mjs';

const knowtrace = (...args) => measure(process.execPath, [CLI, ...args, '--json']);
const lightGbm = (script, files) => python('LightGBM', 'lightgbm, pandas, sklearn', script, files);
const peerRow = (data, peer) => ({ data, name: peer.name, peer, score: () => run(peer) });

function tracingRows(data, out) {
  const [train, test] = split(data);
  const ours = (name, seeded, ...flags) => ({
    data,
    name,
    seeded,
    score(seed) {
      const { seconds } = knowtrace('train', train, '--model', name, ...flags, seed, '--out', out);
      return {
        ...JSON.parse(knowtrace('evaluate', out, test, '--resamples=0').stdout),
        training: seconds,
      };
    },
  });
  return [
    ours('item-dkt', true),
    // OULAD's concepts are whole modules.
    ours('dkt', false, ...(data === 'oulad' ? ['--key=item'] : [])),
    ours('bkt', false),
    peerRow(data, lightGbm('boosting.py', [train, test])),
    // pyBKT takes one concept an answer, and right or wrong.
    ...(/assist1[57]/.test(data) ? [peerRow(data, pyBkt(train, test))] : []),
  ];
}

async function column(path, name) {
  const records = await readRecords(path, { required: ['learner', name] });
  return new Map(records.map((record) => [record.values.learner, record.number(name)]));
}

function riskRows(module, out) {
  const files = ['log.csv.gz', 'labels_train.csv', 'labels_test.csv'];
  const [log, train, test] = files.map((file) => realData(`risk/oulad_${module}_${file}`));
  const data = `risk ${module}`;
  async function score(seed) {
    const task = ['--concept', module, '--labels', train, seed];
    const { seconds } = knowtrace('risk', 'train', log, ...task, '--out', out);
    knowtrace('risk', 'predict', out, log, '--explain=0', '--out', `${out}.csv`);
    const [labels, risks] = [await column(test, 'label'), await column(`${out}.csv`, 'risk')];
    const ranked = [...labels.keys()].map((learner) => risks.get(learner));
    return { auc: auc([...labels.values()], ranked), training: seconds };
  }
  return [
    { data, name: 'graph model', seeded: true, score },
    peerRow(data, lightGbm('boosting-risk.py', [log, train, test])),
  ];
}

/** The default model and the graph model are means over seeds, one for each round. */
export async function scoreModels({ scratch, rounds, wanted }) {
  if (!realData('')) return console.log('Not run: set KNOWTRACE_DATA.');
  const out = join(scratch, 'scored.model');
  const rows = [
    ...SPLITS.flatMap((data) => tracingRows(data, out)),
    ...['FFF', 'BBB'].flatMap((module) => riskRows(module, out)),
  ];
  printHead(['Data', 'Model', 'AUC', 'MAE', 'MCC', 'ECE', 'Training, s']);
  for (const { data, name, seeded, peer, score } of rows) {
    if (!wanted(`${name} on ${data}`)) continue;
    if (peer && !peer.installed()) {
      printRow([data, name, 'not run: not installed', '', '', '', '']);
      continue;
    }
    const runs = [];
    for (let seed = 0; seed < (seeded ? rounds : 1); seed++)
      runs.push(await score(`--seed=${seed}`));
    const show = (key, format = (value) => value.toFixed(4)) =>
      key in runs[0] ? format(mean(runs.map((each) => each[key]))) : '';
    printRow([
      data,
      name,
      ...['auc', 'mae', 'mcc', 'ece'].map((key) => show(key)),
      show('training', threeDigits),
    ]);
  }
}
