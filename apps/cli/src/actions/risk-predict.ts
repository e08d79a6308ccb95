import { join } from 'node:path';
import { writeFileAtomically } from '@knowtrace/core/node';
import { type LearnerGraph, reasonText, toGexf } from '@knowtrace/graph-kt';
import { checkTableName, writeTable } from '@knowtrace/loaders';
import { formatPercent, renderReport, riskReport } from '@knowtrace/report';
import { loadData } from '../load-data.js';
import { formatCount, formatTable, type OutputFlags, printNote, printResult } from '../output.js';
import { protectInputs } from '../protect-inputs.js';
import { nobodyToRank, openRiskModel, type RankFlags, readBounds } from '../risk-input.js';
import { describeData } from '../write-results.js';

interface Flags extends RankFlags, OutputFlags {
  readonly out: string;
  readonly report?: string;
  readonly gexf?: string;
  readonly explain?: number;
}

/** The report lists at least this many learners, and the terminal the first few. */
const IN_REPORT = 200;
const ON_SCREEN = 10;

async function writeGraphs(folder: string, graphs: Iterable<LearnerGraph>): Promise<void> {
  let step = 0;
  for (const graph of graphs) {
    const name = `step-${String(++step).padStart(2, '0')}.gexf`;
    await writeFileAtomically(join(folder, name), await toGexf(graph));
  }
}

export async function run(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  checkTableName(flags.out);
  const { out, report, gexf, top, latest } = flags;
  await protectInputs({ out, report }, [modelPath]);
  const model = await openRiskModel(modelPath, flags);
  const log = await loadData(paths, flags, { outputs: { out, report } });
  const window = { ...readBounds(flags, log), latest };
  const follow = report ? Math.max(IN_REPORT, top ?? 0) : 0;
  const explain = Math.max(flags.explain ?? Infinity, follow);
  const ranking = model.rank(log, { ...window, top, explain, follow });
  const { concept, steps, learners, notes } = ranking;
  if (learners.length === 0) throw nobodyToRank(concept);
  for (const note of notes) printNote(note);

  const rows = learners.map((row, place) => [
    row.learner,
    Number(row.risk.toPrecision(6)),
    Number(row.flagged),
    reasonText(row) || (place < explain ? 'Nothing stands out' : ''),
  ]);
  await writeTable(out, ['learner', 'risk', 'flagged', 'reasons'], rows);
  if (report) {
    const [graphs, source] = [model.graphs(log, window), describeData(paths, log)];
    await writeFileAtomically(report, renderReport(await riskReport({ ranking, graphs, source })));
  }
  if (gexf) await writeGraphs(gexf, model.graphs(log, window));

  const flagged = learners.filter((row) => row.flagged).length;
  const highest = learners.slice(0, ON_SCREEN);
  const counts = { learners: learners.length, flagged };
  printResult(flags, { out, report, gexf, concept, steps, ...counts, notes, highest }, [
    ...formatTable([
      ['Learner', 'Risk', 'Main reason'],
      ...highest.map((row) => [row.learner, formatPercent(row.risk), row.reasons[0]?.text ?? '']),
    ]),
    '',
    `Flagged ${formatCount(flagged)} of ${formatCount(learners.length)} learners on ${concept}`,
    `Wrote ${[out, report, gexf].filter(Boolean).join(', ')}`,
  ]);
}
