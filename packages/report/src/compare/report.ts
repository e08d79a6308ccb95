import type { Comparison } from '@knowtrace/experiments';
import { figure } from '../parts/chart.js';
import { formatCount, formatSettings } from '../parts/format.js';
import { html } from '../parts/html.js';
import { facts, type Report, row, type Section } from '../parts/page.js';
import { table } from '../parts/table.js';
import { calibrationChart, curveChart, FEWEST_IN_BIN, rankingChart } from './charts.js';
import { comparisonFindings } from './findings.js';
import { differencesTable, figuresTable, searchTable, sliceTables } from './tables.js';

async function rankingSection(comparison: Comparison): Promise<Section> {
  const { models, learners, folds } = comparison;
  return {
    title: 'The models side by side',
    body: [
      facts([
        { label: 'learners', value: formatCount(learners) },
        { label: 'answers scored', value: formatCount(models[0].scored) },
        { label: 'folds, by learner', value: folds },
      ]),
      models[0].auc !== null &&
        (await figure(
          rankingChart(comparison),
          'AUC with its 95% interval: the chance that a model rates a pass above a fail. Guessing gives 0.5.',
        )),
      figuresTable(models),
      models.length > 1 && html`<h3>Paired differences</h3>${differencesTable(models)}`,
    ],
  };
}

async function curvesSection(comparison: Comparison): Promise<Section> {
  const overall = comparison.curves.filter(({ concept }) => concept === null);
  const byConcept = comparison.curves.filter(({ concept }) => concept !== null);
  return {
    title: 'Calibration and learning curves',
    body: [
      row(
        await figure(
          calibrationChart(comparison),
          `On the dashed line, a chance of 70% comes true 70% of the time. Larger dots hold more answers, and none fewer than ${FEWEST_IN_BIN}.`,
        ),
        overall.length > 0 &&
          (await figure(
            curveChart(comparison, overall),
            'Black dots are the real mean grade, and lines what the models expected. Learners who stop practising drop out of later tries.',
          )),
      ),
      byConcept.length > 0 &&
        html`<details><summary>Learning curves of the most practised concepts</summary>${await figure(
          curveChart(comparison, byConcept),
          'A try with few answers is left out.',
        )}</details>`,
    ],
  };
}

/** `source` says what data the models were compared on. */
export async function comparisonReport(comparison: Comparison, source: string): Promise<Report> {
  const { models, group, protocol } = comparison;
  const settings = table({
    head: ['Model', 'Settings'],
    textColumns: [0, 1],
    rows: models.map((each) => [each.model, formatSettings(each.settings) || 'none']),
  });
  const sections = [
    await rankingSection(comparison),
    await curvesSection(comparison),
    { title: 'New learners', body: sliceTables(models, 'byHistory', 'Earlier answers') },
    group !== undefined && { title: `By ${group}`, body: sliceTables(models, 'byGroup', group) },
    models.some(({ search }) => search.length > 0) && {
      title: 'The search',
      body: searchTable(models),
    },
    { title: 'How the models were compared', body: html`<p>${protocol}</p>${settings}` },
  ];
  return {
    title: 'Which model predicts best?',
    subtitle: source,
    ...comparisonFindings(comparison),
    sections: sections.filter((section) => section !== false),
  };
}
