import { InputError, type Log, type RunOptions } from '@knowtrace/core';
import type { Labels, RiskModel } from '@knowtrace/graph-kt';
import { parseTime, readRecords } from '@knowtrace/loaders';
import type { DataFlags } from './data-options.js';
import { restoreModel } from './open-model.js';

export interface WindowFlags extends DataFlags {
  readonly from?: string;
  readonly until?: string;
}

export interface RankFlags extends WindowFlags, RunOptions {
  readonly top?: number;
  readonly latest?: boolean;
}

/** --from and --until as times of the log's own kind. */
export function readBounds(flags: WindowFlags, log: Log) {
  const read = (flag: 'from' | 'until') => {
    const text = flags[flag];
    if (text === undefined) return undefined;
    if (!log.time)
      throw new InputError(`The data has no times, so --${flag} does not apply to it.`);
    const { value, kind } = parseTime(text, flags.dates);
    if (kind === log.timeKind) return value;
    throw new InputError(`--${flag} is a ${kind}, but the data's times are ${log.timeKind}s.`);
  };
  return { from: read('from'), until: read('until') };
}

/** A learner whose label is empty stays unlabelled. */
export async function readLabels(path: string): Promise<Labels> {
  const labels = new Map<string, boolean>();
  for (const record of await readRecords(path, { required: ['learner', 'label'] })) {
    const [{ learner }, label] = [record.values, record.truth('label')];
    if (label === undefined) continue;
    if (labels.get(learner) === !label) {
      throw new InputError(`"${learner}" has another label above. Keep one.`, record.place());
    }
    labels.set(learner, label);
  }
  if (labels.size === 0) throw new InputError('This file has no labels.', { file: path });
  return labels;
}

export async function openRiskModel(path: string, options: RunOptions): Promise<RiskModel> {
  const { loadRiskModel } = await import('@knowtrace/graph-kt');
  return restoreModel(path, (data) => loadRiskModel(data, options));
}

/** A service answers an empty list for a class that has not begun; on the command line it is a mistake. */
export function nobodyToRank(concept: string): InputError {
  return new InputError(
    `No answer on "${concept}", the model's concept, lies in the window. Check the data, --from and --until.`,
  );
}
