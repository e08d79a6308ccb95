import { DEFAULT_PASS_MARK, isRightWrong } from '@knowtrace/core';
import { writeLog } from '@knowtrace/loaders';
import type { DataFlags } from '../data-options.js';
import { loadData } from '../load-data.js';
import { formatCount, type OutputFlags, printNote, printResult } from '../output.js';
import { protectInputs } from '../protect-inputs.js';

interface Flags extends DataFlags, OutputFlags {
  readonly out: string;
  readonly to: string;
  readonly passMark?: number;
  readonly keep?: string[];
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  await protectInputs(flags.out, paths);
  const log = await loadData(paths, flags, { keep: flags.keep });
  await writeLog(flags.out, log, { format: flags.to, passMark: flags.passMark });
  if (flags.to !== 'knowtrace' && !isRightWrong(log)) {
    printNote(
      `That layout knows only right and wrong: grades from ${flags.passMark ?? DEFAULT_PASS_MARK} up are written as 1.`,
    );
  }
  const [learners, interactions] = [log.learners.length, log.grade.length];
  printResult(flags, { out: flags.out, learners, interactions }, [
    `Wrote ${formatCount(interactions)} answers of ${formatCount(learners)} learners to ${flags.out}`,
  ]);
}
