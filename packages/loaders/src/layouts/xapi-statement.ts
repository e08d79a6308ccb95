import { InputError, type Place, splitConcepts } from '@knowtrace/core';
import { cellText, isObject } from '../table/block-builder.js';
import { parseTime } from '../values/times.js';
import { quoted, truthOf } from '../values/words.js';

/** The text of a statement's property, such as `result.score.raw`, or '' where it is absent. */
export type Property = (path: string) => string;

const NUMBER = '(?:([\\d.]+)';
const DURATION = new RegExp(
  `^P${NUMBER}W)?${NUMBER}D)?(?:T${NUMBER}H)?${NUMBER}M)?${NUMBER}S)?)?$`,
);
const SECONDS = [604_800, 86_400, 3600, 60, 1];

/** An ISO 8601 duration, such as PT1M30S, in seconds. */
export function durationOf(get: Property): number {
  const parts = DURATION.exec(get('result.duration'))?.slice(1);
  return parts?.reduce((total, part, i) => total + Number(part ?? 0) * SECONDS[i], 0) ?? Number.NaN;
}

export function actorOf(get: Property): string {
  const account = get('actor.account.name');
  // An account's name is unique only on its own site.
  if (account)
    return `${account}@${get('actor.account.homePage').replace(/^https?:\/\/|\/$/g, '')}`;
  return (
    get('actor.mbox').replace(/^mailto:/, '') || get('actor.mbox_sha1sum') || get('actor.openid')
  );
}

/** Score and maximum: in points, else scaled, else right or wrong, else in points of no scale. */
export function scoreOf(get: Property, place: Place = {}): [score: number, max: number] {
  const [raw, min, max, ...shares] = [
    'score.raw',
    'score.min',
    'score.max',
    'score.scaled',
    'success',
  ].map((name) => {
    const text = get(`result.${name}`);
    if (text === '') return Number.NaN;
    const value = Number(truthOf(text) ?? text);
    if (Number.isFinite(value)) return value;
    throw new InputError(`result.${name} is ${quoted(text)}, which is not a number.`, place);
  });
  if (!Number.isNaN(raw + max)) return [raw - (min || 0), max - (min || 0)];
  const share = shares.find((value) => !Number.isNaN(value));
  return share === undefined ? [raw, Number.NaN] : [share, 1];
}

export interface StatementAnswer {
  readonly id?: string;
  readonly learner: string;
  readonly item: string;
  readonly concepts: readonly string[];
  readonly score: number;
  readonly maxScore: number;
  /** Milliseconds since 1970. */
  readonly time?: number;
  readonly duration?: number;
}

/** One xAPI statement, by the rules that a file of them is read with. Nothing if it has no grade. */
export function answerOfStatement(statement: unknown): StatementAnswer | undefined {
  const get: Property = (path) =>
    cellText(
      path.split('.').reduce((value, key) => (isObject(value) ? value[key] : undefined), statement),
    );
  const [learner, item, verb] = [actorOf(get), get('object.id'), get('verb.id')];
  if (!verb) throw new InputError('A statement needs a verb with an id.');
  const [score, max] = scoreOf(get);
  if (Number.isNaN(score)) return undefined;
  if (!learner || !item)
    throw new InputError('A graded statement needs an identified actor, and an object with an id.');
  const time = get('timestamp') || get('stored');
  const duration = durationOf(get);
  return {
    ...(get('id') && { id: get('id') }),
    learner,
    item,
    concepts: splitConcepts(get('context.contextActivities.parent')),
    score,
    maxScore: Number.isNaN(max) ? 1 : max,
    ...(time && { time: parseTime(time).value }),
    ...(duration >= 0 && { duration }),
  };
}
