// Our library beside each peer, in turns. A contestant times its own work, without start-up and
// reading, and ends with a line of JSON: { seconds, quality }.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import {
  median,
  printHead,
  printRow,
  realData,
  simulated,
  split,
  threeDigits,
} from './measure.mjs';
import { node, pyBkt, python, run } from './programs.mjs';

/** The first five columns: learner, item, concept, score and max_score. With all, arquero runs out of heap. */
function plainTable(path) {
  const plain = `${path}.plain.csv`;
  if (!existsSync(plain)) spawnSync('sh', ['-c', 'cut -d, -f1-5 "$0" > "$1"', path, plain]);
  return plain;
}

function races(scratch) {
  const trainhmm = process.env.KNOWTRACE_TRAINHMM;
  const onBoth = (race) =>
    ['assist15', 'assist17'].map((name) => ({ real: true, ...race(name, split(name)) }));
  const epoch = (hidden, layout, peer) =>
    onBoth((name, files) => ({
      work: `DKT epoch, ${hidden} units, ${name}`,
      quality: 'AUC',
      ours: () => node('dkt.mjs', ...files, hidden),
      peer: () => python(peer, 'torch, pandas, sklearn', 'dkt.py', [...files, hidden, layout]),
    }));
  const tenMillion = () => plainTable(simulated(scratch, '--learners 200000'));
  const paperSize = () => simulated(scratch, '--learners 10732 --answers 14 --concepts 1');

  return [
    ...epoch('64', 'sorted', 'tuned PyTorch'),
    ...epoch('200', 'sorted', 'tuned PyTorch'),
    ...epoch('200', 'padded', 'PyTorch padded to 200'),
    ...onBoth((name, [train]) => ({
      work: `BKT, 5 restarts, forgetting, ${name}`,
      quality: 'log-likelihood',
      ours: () => node('bkt.mjs', train, '{"bounded":false}'),
      peer: () => pyBkt(train),
    })),
    ...onBoth((name, [train]) => ({
      work: `BKT, one start, no forgetting, ${name}`,
      quality: 'log-likelihood',
      ours: () => node('bkt.mjs', train, '{"bounded":false,"forgetting":false,"restarts":1}'),
      peer: () => ({
        name: 'hmm-scalable',
        ...node('hmm-scalable.mjs', train, trainhmm, scratch),
        installed: () => trainhmm,
      }),
    })),
    {
      work: 'Eleven distributions, OULAD',
      real: true,
      quality: 'summed log-likelihood',
      ours: () => node('distributions.mjs', split('oulad')[0]),
      peer: () => python('SciPy', 'scipy, pandas', 'distributions.py', [split('oulad')[0]]),
    },
    {
      work: "Graph model, the paper's size",
      quality: 'AUC',
      ours: (seed) => node('graph.mjs', paperSize(), scratch, seed),
      peer: (seed) => python('PyTorch', 'torch, pandas, sklearn', 'graph.py', [scratch, seed]),
    },
    ...[
      () => ({
        name: 'arquero',
        ...node('arquero.mjs', tenMillion()),
        installed: () => true,
      }),
      () => python('pandas', 'pandas', 'load.py', [tenMillion()]),
    ].map((peer) => ({
      work: 'Loading ten million rows',
      quality: 'rows',
      ours: () => node('load.mjs', tenMillion()),
      peer,
    })),
    {
      work: 'Live DKT, 5,000 updates of 32 learners',
      ours: () => node('live.mjs'),
      peer: () => python('PyTorch', 'torch', 'live.py', []),
    },
  ];
}

/** One round is steady enough for a race that takes this long. */
const LONG_SECONDS = 25;

export function racePeers({ scratch, rounds, wanted }) {
  printHead([
    'Work',
    'Peer',
    'Ours, s',
    'Peer, s',
    'Ratio',
    'Peak MB, ours / peer',
    'Result, ours / peer',
  ]);
  for (const race of races(scratch).filter(({ work }) => wanted(work))) {
    if (race.real && !realData('')) {
      printRow([race.work, 'not run: set KNOWTRACE_DATA', '', '', '', '', '']);
      continue;
    }
    const peer = race.peer();
    const sides = peer.installed() ? [race.ours, race.peer] : [race.ours];
    const round = (seed) => sides.map((side) => run(side(String(seed))));
    const began = performance.now();
    const results = [round(0)];
    const long = performance.now() - began > 1000 * LONG_SECONDS;
    while (results.length < rounds && !long) results.push(round(results.length));
    const medians = (key) => sides.map((_, side) => median(results.map((each) => each[side][key])));
    const [ours, theirs] = medians('seconds');
    const qualities = medians('quality').map((value) =>
      value?.toLocaleString('en', { maximumFractionDigits: value > 0 ? 3 : 0 }),
    );
    printRow([
      race.work,
      peer.name,
      threeDigits(ours),
      ...(theirs
        ? [threeDigits(theirs), (theirs / ours).toFixed(1)]
        : ['not run: not installed', '']),
      medians('megabytes').map(Math.round).join(' / '),
      race.quality ? `${race.quality} ${qualities.join(' / ')}` : '',
    ]);
  }
}
