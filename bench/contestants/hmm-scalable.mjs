// Baum-Welch by skill, on every core. The time is the process's, less its reading and predicting.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answersOf } from '@knowtrace/core';
import { loadLog } from '@knowtrace/loaders';
import { finish, timed } from './timed.mjs';

const [data, trainhmm, scratch] = process.argv.slice(2);
const { log } = await loadLog(data);
const lines = log.learners.flatMap((learner, l) =>
  answersOf(log, l).map(
    ({ grade, item, concepts }) => `${2 - grade}\t${learner}\t${item}\t${concepts[0]}\n`,
  ),
);
const input = join(scratch, 'hmm-scalable.txt');
writeFileSync(input, lines.join(''));

const flags = ['-s', '1.1', '-P', '1', '-m', '1', input, `${input}.model`];
const { result, seconds } = await timed(() => execFileSync(trainhmm, flags, { encoding: 'utf8' }));
const printed = (name) => Number(result.match(new RegExp(`${name}\\s*([\\d.]+)`))[1]);
finish(seconds - printed('read') - printed('predict'), -printed('LL='));
