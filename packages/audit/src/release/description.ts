import { conceptNames, itemNames, type Log } from '@knowtrace/core';
import type { Synthesis } from '@knowtrace/generators';
import { logRows } from '@knowtrace/loaders';

/** The files of `public/`. */
export const PUBLIC_FILES = {
  data: 'synthetic.csv',
  description: 'description.json',
  readme: 'README.md',
} as const;

/** It is given neither the real data nor the audit, so nothing of them can get in. */
export function describeData(log: Log, generator: string, privacy: Synthesis['privacy']) {
  return {
    version: 1,
    synthetic: true,
    generator,
    differentialPrivacy: privacy ? { epsilon: privacy.epsilon, delta: privacy.delta } : null,
    learners: log.learners.length,
    answers: log.grade.length,
    items: itemNames(log).length,
    concepts: conceptNames(log).length,
    columns: logRows(log).header,
  };
}

const MEANINGS: Readonly<Record<string, string>> = {
  learner: 'A made-up id. The rows of a learner are in the order of their answers',
  item: 'The question or assessment. Empty where the data names none, or too few learners shared it',
  concept: 'What it tests; several are joined with `;`',
  score: 'The grade is `score / max_score`',
  max_score: 'Full marks',
  time: 'A made-up time. Only the gaps between answers carry meaning',
  duration: 'Seconds spent',
  hints: 'Hints used',
  attempts: 'Attempts made',
};

export function readmeOf(description: ReturnType<typeof describeData>): string {
  const { generator, differentialPrivacy: budget, columns } = description;
  const [learners, answers] = [description.learners, description.answers].map((count) =>
    count.toLocaleString('en'),
  );
  const guarantee = budget
    ? `The generator is differentially private for each learner, with ε = ${budget.epsilon} and δ = ${budget.delta}. The decision to publish this folder came from checks on the real data, which that guarantee does not cover.`
    : 'The generator gives no formal guarantee of privacy.';
  return `# Synthetic learner data

\`${PUBLIC_FILES.data}\` holds ${answers} answers of ${learners} synthetic learners, drawn by Knowtrace's \`${generator}\` generator from a model of real ones.
Use it to build and test models. Check any finding about learners on real data.

| Column | Meaning |
|---|---|
${columns.map((name) => `| \`${name}\` | ${MEANINGS[name] ?? `The level of ${name}`} |`).join('\n')}

## Privacy

${guarantee}
Knowtrace writes this folder only when its checks for copied and recognisable learners find no leak. Checks cannot prove that there is none.
`;
}
