import type { Study } from '@knowtrace/experiments';
import { formatCount, formatList, formatSettings } from '../parts/format.js';
import { html } from '../parts/html.js';
import type { Report, Section } from '../parts/page.js';
import { table } from '../parts/table.js';
import { studyFindings } from './findings.js';
import { gradesSection } from './grades.js';
import { mixSections } from './mixes.js';
import { overviewSection } from './overview.js';

function methodSection({ split, seeds, cells, models, generators }: Study): Section {
  const size = ({ learners, answers }: Study['split']['test']) =>
    `${formatCount(learners)} learners (${formatCount(answers)} answers)`;
  return {
    title: 'How the study was run',
    body: html`<ul>
<li>${size(split.test)} are the test of every fit. No model or generator sees them.</li>
<li>${size(split.validation)} only tell a model when to stop training. The generators see the other
  ${size(split.training)}, whatever the real share.</li>
<li>A fit without real data stops early on synthetic learners, and no real learner has copies on both sides.</li>
<li>${cells[0].protocol}</li>
<li>${seeds.length > 1 ? 'The seeds are' : 'The seed is'} ${formatList(seeds.map(String))}.</li>
</ul>${table({
      head: ['Part', 'Name', 'What it is, or its settings'],
      textColumns: [0, 1, 2],
      rows: [
        ...generators.map(({ name, description }) => ['Generator', name, description]),
        ...models.map(({ name, settings }) => ['Model', name, formatSettings(settings)]),
      ],
    })}`,
  };
}

/** `source` says what data was studied. */
export async function studyReport(study: Study, source: string): Promise<Report> {
  return {
    title: 'Can synthetic learners stand in for real ones?',
    subtitle: source,
    ...studyFindings(study),
    sections: [
      overviewSection(study),
      ...(await Promise.all(study.grid.models.map((model) => mixSections(study, model)))).flat(),
      await gradesSection(study),
      methodSection(study),
    ],
  };
}
