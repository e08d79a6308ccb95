import { writeModelFile } from '@knowtrace/core/node';
import { type Assessment, type RiskOptions, trainRiskModel } from '@knowtrace/graph-kt';
import { formatTime } from '@knowtrace/loaders';
import { riskFigures } from '@knowtrace/report';
import { loadData } from '../load-data.js';
import { formatCount, formatTable, type OutputFlags, printResult } from '../output.js';
import { showProgress } from '../progress.js';
import { protectInputs } from '../protect-inputs.js';
import { readBounds, readLabels, type WindowFlags } from '../risk-input.js';

interface Flags extends WindowFlags, OutputFlags, Omit<RiskOptions, 'from' | 'until' | 'labels'> {
  readonly out: string;
  readonly labels?: string;
}

function describe(assessment: Assessment): string[] {
  const { window, absentFeatures } = assessment;
  const { steps, first, from = 0, until = 0, timeKind } = window;
  const [learners, labelled, needHelp, heldOut] = (
    ['learners', 'labelled', 'needHelp', 'heldOut'] as const
  ).map((name) => formatCount(assessment[name]));
  const cut = first
    ? `each learner's first ${first} answers`
    : `${formatTime(from, timeKind)} to ${formatTime(until, timeKind)}`;
  return [
    `Window: ${steps} steps over ${cut}, with ${learners} learners on ${window.concept}`,
    `Labels: ${needHelp} of ${labelled} need help, which means ${assessment.labelRule}`,
    ...(absentFeatures.length > 0 ? [`Absent features: ${absentFeatures.join(', ')}`] : []),
    '',
    `On ${heldOut} held-out learners:`,
    ...formatTable(riskFigures(assessment)),
    '',
    ...assessment.verdicts,
  ];
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const { out } = flags;
  await protectInputs({ out }, [flags.labels]);
  const labels = flags.labels === undefined ? undefined : await readLabels(flags.labels);
  const log = await loadData(paths, flags, { outputs: { out } });
  const { model, assessment } = await trainRiskModel(log, {
    ...flags,
    ...readBounds(flags, log),
    labels,
    onProgress: showProgress,
  });
  await writeModelFile(out, model.toData());
  const unmatched = labels ? labels.size - assessment.labelled : 0;
  printResult(flags, { out, ...assessment, unmatchedLabels: unmatched }, [
    ...describe(assessment),
    ...(unmatched > 0
      ? [`Labels that match no learner in the window: ${formatCount(unmatched)}.`]
      : []),
    `Wrote ${out} (${assessment.backend} back end)`,
  ]);
}
