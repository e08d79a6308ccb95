import { InputError } from '@knowtrace/core';
import { evaluatePredictions, METRIC_NAMES, type MetricName } from '@knowtrace/metrics';
import { openModelAndData, type UseFlags } from '../open-model.js';
import { formatCount, formatTable, printNote, printResult } from '../output.js';

interface Flags extends UseFlags {
  readonly seed: number;
  readonly resamples?: number;
  readonly passMark?: number;
}

const labelOf = (name: MetricName) => (name === 'logLoss' ? 'Log loss' : name.toUpperCase());

export async function run(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const { model, log } = await openModelAndData(modelPath, paths, flags);
  const { seed, resamples, passMark = model.passMark } = flags;
  if (passMark !== model.passMark) {
    printNote(
      `The model's p_pass is the chance of reaching ${model.passMark}. Train with --pass-mark ${passMark} for one that fits this mark.`,
    );
  }
  const result = evaluatePredictions(log, model.predict(log), { passMark, resamples, seed });
  if (result.scored === 0) {
    throw new InputError(
      'No learner has a second answer, and a first one is not scored. Check the learner column with `knowtrace inspect`.',
    );
  }

  const rows = METRIC_NAMES.map((name) => [
    labelOf(name),
    result[name]?.toFixed(4) ?? 'undefined',
    result.intervals[name]?.map((end) => end.toFixed(4)).join(' to ') ?? '',
  ]);
  printResult(flags, { model: model.name, ...result }, [
    `${model.name} on ${formatCount(result.scored)} answers of ${formatCount(result.learners)} learners`,
    '',
    ...formatTable([['', 'Value', '95% interval'], ...rows]),
    ...(result.auc === null
      ? ['', 'The scored answers all pass or all fail, so some figures are undefined.']
      : []),
    '',
    ...result.protocol.split(/(?<=\.) (?=[A-Z])/),
  ]);
}
