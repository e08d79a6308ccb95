import type { Row } from '../table/row.js';
import { NumberReader } from '../values/numbers.js';
import { longLayout } from './long.js';

const NUMBER = '(?:([\\d.]+)';
const DURATION = new RegExp(
  `^P${NUMBER}W)?${NUMBER}D)?(?:T${NUMBER}H)?${NUMBER}M)?${NUMBER}S)?)?$`,
);
const SECONDS = [604_800, 86_400, 3600, 60, 1];

/** An ISO 8601 duration, such as PT1M30S, in seconds. */
function seconds(text: string): number {
  const parts = DURATION.exec(text)?.slice(1);
  return parts?.reduce((total, part, i) => total + Number(part ?? 0) * SECONDS[i], 0) ?? Number.NaN;
}

export const xapi = longLayout({
  name: 'xapi',
  title: 'xAPI statements',
  signature: ['verb.id', 'object.id'],
  columns: {
    item: ['object.id'],
    concept: ['context.contextActivities.parent', 'context.contextActivities.parent.id'],
    time: ['timestamp', 'stored'],
  },
  wholeAnswers: true,

  derive(header, _at, { collector }) {
    const text = (name: string) => {
      const column = header.find(name);
      return (row: Row) => (column < 0 ? '' : row.text(column));
    };
    const numbers = new NumberReader(header, [], 'point');
    const [scaled, raw, min, max, success] = [
      'score.scaled',
      'score.raw',
      'score.min',
      'score.max',
      'success',
    ]
      .map((name) => header.find(`result.${name}`))
      .map((column) => (row: Row) => (column < 0 ? Number.NaN : numbers.read(row, column)));
    const [verb, duration, site] = ['verb.id', 'result.duration', 'actor.account.homePage'].map(
      text,
    );
    const [account, ...addresses] = ['account.name', 'mbox', 'mbox_sha1sum', 'openid'].map((name) =>
      text(`actor.${name}`),
    );

    /** Score and maximum: in points, else scaled, else right or wrong, else in points of no scale. */
    function result(row: Row): [number, number] {
      const lowest = min(row) || 0;
      if (!Number.isNaN(raw(row) + max(row))) return [raw(row) - lowest, max(row) - lowest];
      const share = [scaled(row), success(row)].find((value) => !Number.isNaN(value));
      return share === undefined ? [raw(row), Number.NaN] : [share, 1];
    }
    return {
      // An account's name is unique only on its own site.
      learner: (row) =>
        account(row)
          ? `${account(row)}@${site(row).replace(/^https?:\/\/|\/$/g, '')}`
          : (addresses.map((address) => address(row)).find(Boolean) ?? '').replace(/^mailto:/, ''),
      skip(row) {
        if (!verb(row).endsWith('/voided')) return undefined;
        collector.notes.add(
          'Some statements void others. If the export still holds those, they are read.',
        );
        return 'voiding statement';
      },
      score: (row) => result(row)[0],
      maxScore: (row) => result(row)[1],
      duration: (row) => seconds(duration(row)),
      origins: {
        learner: 'actor',
        score: 'result.score, or result.success',
        duration: 'result.duration',
      },
    };
  },
});
