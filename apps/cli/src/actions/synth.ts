import {
  checkSynthesis,
  type DistributionFits,
  fitDistributions,
  type Synthesis,
  type SynthesisOptions,
  summariseGrades,
  synthesise,
} from '@knowtrace/generators';
import { checkTableName, writeLog } from '@knowtrace/loaders';
import type { DataFlags } from '../data-options.js';
import { loadData } from '../load-data.js';
import { describeSize, formatTable, type OutputFlags, printResult, sizeOf } from '../output.js';
import { showProgress } from '../progress.js';

interface Flags extends DataFlags, OutputFlags, SynthesisOptions {
  readonly out: string;
}

type Grades = ReturnType<typeof summariseGrades>;

function describeGrades(grades: Record<string, Grades | undefined>): string[] {
  const rows = Object.entries(grades).flatMap(([name, summary]) => {
    if (!summary) return [];
    const figures = [summary.mean, summary.median, summary.sd];
    return [[name, ...figures.map((figure) => figure?.toFixed(2) ?? '')]];
  });
  const head = ['Points, without 0 and full marks', 'mean', 'median', 'sd'];
  return rows.length > 0 ? ['', ...formatTable([head, ...rows])] : [];
}

function describeFits({ fits, failures, poorFit }: DistributionFits): string[] {
  const rows = fits.map((fit) => [
    fit.label,
    fit.squaredError.toPrecision(3),
    fit.logLikelihood.toFixed(1),
    fit.ksDistance.toFixed(3),
    ...[fit.location, fit.scale].map((value) => value.toFixed(2)),
    fit.shapes.map((shape) => shape.toFixed(2)).join(', '),
  ]);
  const head = ['Family', 'squared error', 'log likelihood', 'KS', 'location', 'scale', 'shapes'];
  return [
    '',
    ...formatTable([head, ...rows]),
    ...failures.map(({ family, reason }) => `${family} failed: ${reason}.`),
    poorFit
      ? `Even the best family, ${fits[0].label}, fits badly: its grades are not like the real ones.`
      : `Grades were drawn from the best family, ${fits[0].label}.`,
  ];
}

function describePrivacy({ reusesRealPaths, privacy }: Synthesis): string {
  if (reusesRealPaths) {
    return "This generator reuses real learners' paths. Its output is not anonymous: do not share it.";
  }
  return privacy
    ? `Differentially private for each learner, with epsilon ${privacy.epsilon} and delta ${privacy.delta}. Every further run on the same learners spends as much again.`
    : 'These learners were drawn from a model, with no formal guarantee of privacy (--epsilon gives one). Run "knowtrace audit" before sharing them.';
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  checkTableName(flags.out);
  checkSynthesis(flags);
  const real = await loadData(paths, flags, { outputs: { out: flags.out } });
  const options = { ...flags, onProgress: showProgress };
  const synthesis = synthesise(real, options);
  const { log, ...about } = synthesis;
  await writeLog(flags.out, log);

  // Under privacy, figures of the real data would lie outside the budget.
  const grades = {
    real: about.privacy ? undefined : summariseGrades(real),
    synthetic: summariseGrades(log),
  };
  const distributions = about.generator === 'distribution' ? fitDistributions(real) : undefined;
  const note = describePrivacy(synthesis);
  printResult(flags, { out: flags.out, ...sizeOf(log), ...about, note, grades, distributions }, [
    `Wrote ${describeSize(log, 'synthetic learners')} to ${flags.out}`,
    ...describeGrades(grades),
    ...(distributions ? describeFits(distributions) : []),
    '',
    note,
  ]);
}
