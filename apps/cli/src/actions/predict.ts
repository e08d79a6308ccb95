import type { Log, Predictions } from '@knowtrace/core';
import { checkTableName, writeTable } from '@knowtrace/loaders';
import { openModelAndData, type UseFlags } from '../open-model.js';
import { formatCount, printResult, sizeOf } from '../output.js';
import { showProgress } from '../progress.js';

const HEADER = ['learner', 'position', 'item', 'grade', 'expected', 'p_pass'];

function* rowsOf(log: Log, { expected, pPass }: Predictions) {
  for (const [l, learner] of log.learners.entries()) {
    for (let row = log.offsets[l], position = 0; row < log.offsets[l + 1]; row++, position++) {
      const { item } = log.questions[log.question[row]];
      yield [learner, position, item, log.grade[row], expected[row], pPass[row]];
    }
  }
}

export async function run(
  modelPath: string,
  paths: string[],
  flags: UseFlags & { readonly out: string },
): Promise<void> {
  checkTableName(flags.out);
  const { model, log } = await openModelAndData(modelPath, paths, flags);
  showProgress({ label: 'Predicting', done: 0, total: log.grade.length });
  await writeTable(flags.out, HEADER, rowsOf(log, model.predict(log)));
  const { learners, interactions } = sizeOf(log);
  printResult(flags, { model: model.name, out: flags.out, learners, interactions }, [
    `Wrote ${formatCount(interactions)} predictions for ${formatCount(learners)} learners to ${flags.out}`,
  ]);
}
