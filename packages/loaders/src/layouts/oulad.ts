import { DAY_MS } from '../values/dates.js';
import { NumberReader } from '../values/numbers.js';
import { longLayout } from './long.js';

/** Presentation 2013B starts in February 2013 and 2013J in October: the letter counts months. */
function presentationStart(code: string): number {
  const [, year, letter] = /^(\d{4})([A-L])$/.exec(code) ?? [];
  return letter ? Date.UTC(Number(year), letter.charCodeAt(0) - 65) : Number.NaN;
}

export const oulad = longLayout({
  name: 'oulad',
  title: 'OULAD',
  signature: ['id_assessment', 'id_student', 'date_submitted'],
  companions: /^(assessments|courses|studentInfo|studentRegistration|studentVle|vle)\./i,
  columns: {
    learner: ['id_student'],
    item: ['id_assessment'],
    score: ['score'],
    time: ['date_submitted'],
  },
  maxScore: 100,

  async derive(header, at, { sideTable, options }) {
    const assessments = new Map<string, { module: string; start: number }>();
    const found = await sideTable(
      { name: /^assessments\./i, columns: ['id_assessment', 'code_module', 'code_presentation'] },
      ([id, module, presentation]) =>
        assessments.set(id, { module, start: presentationStart(presentation) }),
    );
    if (!found) header.fail("OULAD's assessments.csv is missing. Put it beside this file.");
    const item = header.require('id_assessment');
    const numbers = new NumberReader(header, [], options.decimal);
    return {
      skip: (row) => (assessments.has(row.text(item)) ? undefined : 'unknown assessment'),
      conceptsOfItem: (id) => [assessments.get(id)?.module ?? ''],
      time: (row) =>
        (assessments.get(row.text(item))?.start ?? Number.NaN) +
        numbers.read(row, at.time) * DAY_MS,
      origins: {
        concept: 'code_module in assessments.csv',
        time: 'date_submitted, from the start of the presentation',
      },
    };
  },
});
