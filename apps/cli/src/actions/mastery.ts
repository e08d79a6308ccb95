import { conceptNames, InputError } from '@knowtrace/core';
import { checkTableName, writeTable } from '@knowtrace/loaders';
import { masteryTable } from '@knowtrace/models';
import { openModelAndData, type UseFlags } from '../open-model.js';
import { formatCount, printResult } from '../output.js';
import { withProgress } from '../progress.js';

interface Flags extends UseFlags {
  readonly out: string;
  readonly threshold: number;
}

export async function run(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  checkTableName(flags.out);
  const { out, threshold } = flags;
  const { model, log } = await openModelAndData(modelPath, paths, flags);
  if (conceptNames(log).length === 0) {
    throw new InputError('The data names no concepts. Add a "concept" column.');
  }

  const counts = { rows: 0, mastered: 0 };
  function* cells() {
    for (const { learner, concept, answers, mastery, mastered } of masteryTable(
      model,
      log,
      threshold,
    )) {
      counts.rows++;
      counts.mastered += Number(mastered);
      yield [learner, concept, answers, mastery, Number(mastered)];
    }
  }
  await writeTable(
    out,
    ['learner', 'concept', 'answers', 'mastery', 'mastered'],
    withProgress('Rows', undefined, cells()),
  );
  printResult(flags, { model: model.name, out, threshold, ...counts }, [
    `Wrote ${formatCount(counts.rows)} pairs of learner and concept to ${out}; ${formatCount(counts.mastered)} reach a mastery of ${threshold}`,
  ]);
}
