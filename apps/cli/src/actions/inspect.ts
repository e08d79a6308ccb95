import {
  type DroppedRow,
  type LogSummary,
  loadLog,
  type Source,
  summariseLog,
  writeTable,
} from '@knowtrace/loaders';
import type { DataFlags } from '../data-options.js';
import { listFiles, loadNotes, loadOptions } from '../load-data.js';
import { formatCount, formatTable, type OutputFlags, printResult } from '../output.js';
import { protectInputs } from '../protect-inputs.js';

interface Flags extends DataFlags, OutputFlags {
  readonly dropped?: string;
}

const percent = (grade: number) => `${(grade * 100).toFixed(1)}%`;
const indent = (lines: string[]) => lines.map((line) => `  ${line}`);

function sourceLines({ files, title, format, columns, unused }: Source): string[] {
  const rows = Object.entries(columns);
  const more = unused.length > 8 ? ` and ${unused.length - 8} more` : '';
  if (unused.length > 0) rows.push(['not used', `${unused.slice(0, 8).join(', ')}${more}`]);
  return [`${listFiles(files)}: ${title} (--format ${format})`, ...indent(formatTable(rows)), ''];
}

function summaryLines(summary: LogSummary): string[] {
  const { answersPerLearner: each, grades, times, histogram } = summary;
  const untimed = times?.missing ? `; ${formatCount(times.missing)} answers have none` : '';
  const tallest = Math.max(...histogram);
  const bars = histogram.map((count, tenth) => [
    `${tenth * 10}–${tenth * 10 + 10}%`,
    formatCount(count),
    '█'.repeat(Math.ceil((count / tallest) * 40)),
  ]);
  return [
    ...formatTable([
      ['Answers', formatCount(summary.interactions)],
      ['Learners', formatCount(summary.learners)],
      [
        'Answers each',
        `${formatCount(each.min)} to ${formatCount(each.max)}, median ${formatCount(each.median)}`,
      ],
      ['Items', formatCount(summary.items)],
      ['Concepts', formatCount(summary.concepts)],
      ['Times', times ? `${times.first} to ${times.last}${untimed}` : 'none'],
      [
        'Grades',
        `mean ${percent(grades.mean)}, median ${percent(grades.median)}, sd ${percent(grades.sd)}`,
      ],
    ]),
    '',
    ...indent(formatTable(bars)),
    '',
  ];
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  await protectInputs({ dropped: flags.dropped }, paths);
  const dropped: DroppedRow[] = [];
  const onDrop = flags.dropped ? (row: DroppedRow) => dropped.push(row) : undefined;
  const { log, report } = await loadLog(paths, { ...loadOptions(flags), onDrop });
  if (flags.dropped) {
    const rows = dropped.map(({ file, line, column, reason }) => [file, line, column, reason]);
    await writeTable(flags.dropped, ['file', 'line', 'column', 'reason'], rows);
  }

  const summary = summariseLog(log);
  const notes = loadNotes(report);
  if (Object.keys(report.dropped).length === 0) notes.unshift('No row was dropped.');
  else if (!flags.dropped) notes.splice(1, 0, 'Add --dropped FILE to list each with its line.');
  const kept = report.duplicates - (report.dropped.duplicate ?? 0);
  if (kept > 0)
    notes.push(
      `Equal answers kept, as their times are too coarse to rule out a retry: ${formatCount(kept)}.`,
    );
  printResult(flags, { ...summary, ...report }, [
    ...report.sources.flatMap(sourceLines),
    ...(summary.interactions > 0 ? summaryLines(summary) : []),
    ...notes,
  ]);
}
