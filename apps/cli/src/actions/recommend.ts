import { filterAnswers, InputError, type Log } from '@knowtrace/core';
import { checkTableName, writeTable } from '@knowtrace/loaders';
import { type Advice, Recommender } from '@knowtrace/recommend';
import { openModelAndData, type UseFlags } from '../open-model.js';
import { formatCount, formatTable, printNote, printResult } from '../output.js';
import { withProgress } from '../progress.js';
import { protectInputs } from '../protect-inputs.js';
import { readCatalogue } from '../read-catalogue.js';
import { nobodyToRank, openRiskModel, type RankFlags, readBounds } from '../risk-input.js';

interface Flags extends UseFlags, RankFlags {
  readonly learner?: string;
  readonly risk?: string;
  readonly concept?: string;
  readonly catalog?: string;
  readonly count?: number;
  readonly target?: number;
  readonly out?: string;
}

const HEADER = [
  'learner',
  'rank',
  'item',
  'concept',
  'title',
  'link',
  'expected',
  'p_pass',
  'reason',
];

/** The learners to advise, with their risks and the risk model's concept if there is one. */
async function chooseLearners(log: Log, flags: Flags) {
  const { learner, top, latest } = flags;
  const named = learner === undefined ? undefined : [learner];
  if (flags.risk === undefined) {
    const stray = (['top', 'from', 'latest'] as const).find((flag) => flags[flag] !== undefined);
    if (stray) throw new InputError(`--${stray} is for flagging learners, so it needs --risk.`);
    return { learners: named ?? log.learners };
  }
  const model = await openRiskModel(flags.risk, flags);
  const options = { ...readBounds(flags, log), top, latest, explain: 0, follow: 0 };
  const { concept, learners, notes } = model.rank(log, options);
  if (learners.length === 0) throw nobodyToRank(concept);
  for (const note of notes) printNote(note);
  return {
    concept,
    learners: named ?? learners.filter((row) => row.flagged).map((row) => row.learner),
    risks: new Map(learners.map((row) => [row.learner, row.risk])),
  };
}

function describe({ learner, risk, recommendations }: Advice & { risk?: number }): string[] {
  const rows = recommendations.map(({ item, concept, title, link, reason }, i) => [
    `  ${i + 1}.`,
    [item || concept, title && `(${title})`].filter(Boolean).join(' '),
    [reason, link].filter(Boolean).join(' '),
  ]);
  const heading = risk === undefined ? learner : `${learner}, risk ${Math.round(100 * risk)}%`;
  return [heading, ...formatTable(rows)];
}

export async function run(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  if (flags.out !== undefined) checkTableName(flags.out);
  const { out, count, target } = flags;
  await protectInputs({ out }, [flags.risk, flags.catalog]);
  const catalogue = flags.catalog === undefined ? undefined : await readCatalogue(flags.catalog);
  const { model, log: whole } = await openModelAndData(modelPath, paths, flags);
  const { until } = readBounds(flags, whole);
  const log =
    until === undefined ? whole : filterAnswers(whole, (row) => Number(whole.time?.[row]) <= until);

  const chosen = await chooseLearners(log, flags);
  const concept = flags.concept ?? chosen.concept;
  const recommender = new Recommender(model, { catalogue, target });
  const learners = Array.from(
    withProgress(
      'Learners',
      chosen.learners.length,
      recommender.recommendFor(log, chosen.learners, { concept, count }),
    ),
    ({ learner, recommendations }) => ({
      learner,
      risk: chosen.risks?.get(learner),
      recommendations,
    }),
  );
  if (out === undefined) {
    const lines = learners.length > 0 ? learners.flatMap(describe) : ['Nobody is flagged.'];
    return printResult(flags, { concept, learners }, lines);
  }
  const rows = learners.flatMap(({ learner, recommendations }) =>
    recommendations.map((one, i) => {
      const figures = [one.expected, one.pPass].map((value) => Number(value.toFixed(4)));
      return [learner, i + 1, one.item, one.concept, one.title, one.link, ...figures, one.reason];
    }),
  );
  await writeTable(out, HEADER, rows);
  printResult(flags, { out, concept, learners }, [
    `Wrote ${formatCount(rows.length)} exercises for ${formatCount(learners.length)} learners to ${out}`,
  ]);
}
