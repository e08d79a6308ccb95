import type { RunOptions } from '@knowtrace/core';
import { writeModelFile } from '@knowtrace/core/node';
import { checkSettings, DEFAULT_MODEL, getModel, settingsFromText } from '@knowtrace/models';
import type { DataFlags } from '../data-options.js';
import { loadData, loadOptions } from '../load-data.js';
import { describeSize, formatTable, type OutputFlags, printResult, sizeOf } from '../output.js';
import { readParameterFile } from '../parameter-file.js';
import { showProgress } from '../progress.js';
import { protectInputs } from '../protect-inputs.js';

interface Flags extends DataFlags, OutputFlags, RunOptions {
  readonly out: string;
  readonly model?: string;
  readonly seed: number;
  readonly passMark?: number;
  readonly key?: string;
  readonly hidden?: number;
  readonly batchSize?: number;
  readonly epochs?: number;
  readonly unbounded?: boolean;
  readonly parameters?: string;
  readonly set?: [string, string][];
}

async function namedSettings(flags: Flags): Promise<Record<string, unknown>> {
  const { key, hidden, batchSize, epochs } = flags;
  const bounded = flags.unbounded ? false : undefined;
  const parameters =
    flags.parameters && (await readParameterFile(flags.parameters, loadOptions(flags)));
  const named = Object.entries({ key, hidden, batchSize, epochs, bounded, parameters });
  return Object.fromEntries(named.filter(([, value]) => value !== undefined));
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { out, seed, passMark, threads, backend } = flags;
  await protectInputs({ out }, [flags.parameters]);
  const kind = await getModel(flags.model ?? DEFAULT_MODEL);
  const settings = { ...settingsFromText(kind, flags.set ?? []), ...(await namedSettings(flags)) };
  checkSettings(kind, settings);
  const log = await loadData(paths, flags, { keep: kind.columns?.(settings), outputs: { out } });

  const began = performance.now();
  const options = { seed, passMark, threads, backend, onProgress: showProgress };
  const model = await kind.fit(log, { ...settings, ...options });
  const seconds = (performance.now() - began) / 1000;
  await writeModelFile(out, model.toData());

  const facts = Object.entries(model.summary).map(([name, value]) => [
    `  ${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`,
    typeof value === 'number'
      ? value.toLocaleString('en', { maximumFractionDigits: 4 })
      : `${value}`,
  ]);
  printResult(flags, { ...model.summary, model: model.name, out, ...sizeOf(log), seconds }, [
    `Trained ${model.name} on ${describeSize(log)} in ${seconds.toFixed(1)} s`,
    ...formatTable(facts),
    `Wrote ${out}`,
  ]);
}
