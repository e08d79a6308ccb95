import { DEFAULT_PASS_MARK, isRightWrong } from '@knowtrace/core';
import { writeLog } from '@knowtrace/loaders';
import type { DataFlags } from '../data-options.js';
import { loadData } from '../load-data.js';
import { describeSize, type OutputFlags, printNote, printResult, sizeOf } from '../output.js';

interface Flags extends DataFlags, OutputFlags {
  readonly out: string;
  readonly to: string;
  readonly passMark?: number;
  readonly keep?: string[];
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const log = await loadData(paths, flags, { keep: flags.keep, outputs: { out: flags.out } });
  await writeLog(flags.out, log, { format: flags.to, passMark: flags.passMark });
  if (flags.to !== 'knowtrace' && !isRightWrong(log)) {
    printNote(
      `That layout knows only right and wrong: grades from ${flags.passMark ?? DEFAULT_PASS_MARK} up are written as 1.`,
    );
  }
  printResult(flags, { out: flags.out, ...sizeOf(log) }, [
    `Wrote ${describeSize(log)} to ${flags.out}`,
  ]);
}
