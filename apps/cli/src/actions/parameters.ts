import { bkt, RATE_NAMES } from '@knowtrace/bkt';
import { readModelFile } from '@knowtrace/core/node';
import { writeTable } from '@knowtrace/loaders';
import { formatCount, formatTable, type OutputFlags, printResult } from '../output.js';
import { protectInputs } from '../protect-inputs.js';

interface Flags extends OutputFlags {
  readonly out?: string;
  readonly threshold: number;
}

const HEADER = ['concept', 'class', ...RATE_NAMES, 'answers_to_mastery'];

export async function run(path: string, flags: Flags): Promise<void> {
  const { out, threshold } = flags;
  const model = await bkt.load(await readModelFile(path));
  const parameters = model.parameters.map((row) => ({
    ...row,
    answersToMastery: row.class ? undefined : model.answersToMastery(row.concept, threshold),
  }));
  if (out) {
    await protectInputs({ out }, [path]);
    const rows = parameters.map((row) => [
      row.concept,
      row.class,
      ...RATE_NAMES.map((name) => row[name]),
      row.answersToMastery,
    ]);
    await writeTable(out, HEADER, rows);
    return printResult(flags, { out, rows: rows.length }, [
      `Wrote ${formatCount(rows.length)} rows of rates to ${out}`,
    ]);
  }

  const shown = parameters.map((row) => [
    row.concept || '(any other)',
    row.class ?? '',
    ...RATE_NAMES.map((name) => row[name]?.toFixed(3) ?? ''),
    row.class ? '' : String(row.answersToMastery ?? 'never'),
  ]);
  printResult(flags, { threshold, parameters }, formatTable([HEADER, ...shown]));
}
