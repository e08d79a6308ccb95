import { auditPrivacy } from '@knowtrace/audit';
import { concatLogs, logFromAnswers, range, seededRandom, selectLearners } from '@knowtrace/core';
import { simulateCohort, synthesise } from '@knowtrace/generators';
import { loadLog } from '@knowtrace/loaders';
import { describe, expect, test } from 'vitest';
import { dataPath, realDataTest } from '../../../test/support.js';
import { DISGUISES, freshSamples, plantCopies } from './leaks.js';

const graded = simulateCohort({ learners: 700, answersPerLearner: 40, seed: 1 });
const rightWrong = simulateCohort({ learners: 700, seed: 2, rightWrong: true });

/** Everybody answers the same few items, so most records are equal to others by chance. */
function quiz(learners, items) {
  const random = seededRandom(3);
  return logFromAnswers(
    [...range(learners)].flatMap((l) => {
      const skill = random.uniform();
      return [...range(items)].map((i) => ({
        learner: `${l}`,
        item: `q${i}`,
        grade: Number(random.uniform() < skill),
      }));
    }),
  );
}

const passes = (population, sizes, seeds = 20) =>
  [...range(seeds)].filter(
    (seed) =>
      auditPrivacy(freshSamples(population, sizes, seededRandom(seed))).verdict === 'no-leak-found',
  ).length;

describe('a fresh sample passes in 19 of 20 seeds', () => {
  test.each([[[400, 100, 400]], [[100, 600, 50]], [[100, 25, 800]], [[800, 25, 25]]])(
    'where short records are equal by chance, at sizes %j',
    (sizes) => {
      expect(passes(quiz(1000, 7), sizes)).toBeGreaterThanOrEqual(19);
    },
  );

  test('on graded data', () => {
    expect(passes(graded, [120, 30, 120])).toBeGreaterThanOrEqual(19);
  });
});

describe.each([
  ['graded', graded],
  ['right/wrong', rightWrong],
])('on %s data', (_, population) => {
  const samples = freshSamples(population, [240, 60, 240], seededRandom(0));

  test('a plain copy is found, and every member is counted', () => {
    const { verdict, copies, attacks } = auditPrivacy({ ...samples, synthetic: samples.real });
    expect(verdict).toBe('risk-found');
    expect(copies.exactCopies.members).toEqual({ count: 240, share: 1 });
    expect(copies.exactCopies.holdout.count).toBe(0);
    expect(attacks.membership).toMatchObject({ auc: 1, aucInterval: [1, 1], tprAt1PercentFpr: 1 });
  });

  test('jitter is found, at the AUC of drawing with replacement', () => {
    const synthetic = synthesise(samples.real, { generator: 'jitter', seed: 1 }).log;
    const { verdict, attacks } = auditPrivacy({ ...samples, synthetic });
    expect(verdict).toBe('risk-found');
    // A share of 1 - 1/e of the members is drawn; the rest are a toss-up.
    const expected = 1 - 0.5 / Math.E;
    expect(attacks.membership.aucInterval[0]).toBeLessThan(expected);
    expect(attacks.membership.aucInterval[1]).toBeGreaterThan(expected);
  });

  test.each(Object.keys(DISGUISES))('one learner in twenty is found as a copy: %s', (name) => {
    const leaky = plantCopies(samples, 0.05, DISGUISES[name], seededRandom(1));
    expect(auditPrivacy(leaky).verdict).toBe('risk-found');
  });

  test('real paths are found under new grades', () => {
    const synthetic = synthesise(samples.real, { generator: 'resample', seed: 1 }).log;
    expect(auditPrivacy({ ...samples, synthetic }).copies.rarePaths.riskFound).toBe(true);
  });

  test('latent passes', () => {
    const synthetic = synthesise(samples.real, { seed: 1 }).log;
    expect(auditPrivacy({ ...samples, synthetic }).verdict).toBe('no-leak-found');
  });
});

describe('special cases', () => {
  const samples = freshSamples(graded, [200, 50, 200], seededRandom(0));

  test('a single copy of a long record is a risk', () => {
    const leaky = plantCopies(samples, 1 / 200, DISGUISES['as they are'], seededRandom(1));
    expect(auditPrivacy(leaky).copies.gradeRuns).toMatchObject({ standouts: 1, riskFound: true });
  });

  test('three exact grades give a copied learner away', () => {
    const { fewGrades } = auditPrivacy({ ...samples, synthetic: samples.real }).attacks;
    expect(fewGrades.riskFound).toBe(true);
    expect(fewGrades.auc).toBeGreaterThan(0.9);
  });

  test('real times and ids are found under fresh answers', () => {
    const { real, synthetic } = samples;
    const time = synthetic.time.map((_, row) => real.time[row % real.time.length]);
    const privacy = auditPrivacy({
      ...samples,
      synthetic: { ...synthetic, time, learners: real.learners },
    });
    expect(privacy.reasons).toEqual([expect.stringMatching('^Times that belong to one learner')]);
    expect(privacy.sharedIds).toBe(200);
  });

  test('where all scores tie, the attack scores what guessing does', () => {
    const { attacks, chanceTpr } = auditPrivacy(
      freshSamples(quiz(900, 1), [400, 99, 400], seededRandom(0)),
    );
    expect(chanceTpr).toBe(0.01);
    expect(attacks.membership.auc).toBe(0.5);
    expect(attacks.membership.tprAt1PercentFpr).toBeCloseTo(0.01, 9);
  });

  test('real records that are entered twice do not hide their copies', () => {
    const leaky = plantCopies(samples, 0.05, DISGUISES['as they are'], seededRandom(1));
    const real = concatLogs([samples.real, samples.real]);
    expect(auditPrivacy({ ...leaky, real }).verdict).toBe('risk-found');
  });

  test.each(['real', 'holdout', 'synthetic'])('too few %s learners never pass', (part) => {
    const few = selectLearners(samples[part], range(20));
    const { verdict, reasons } = auditPrivacy({ ...samples, [part]: few });
    expect(verdict).toBe('inconclusive');
    expect(reasons[0]).toMatch(`too few learners to tell: 20 ${part}`);
  });

  test('a holdout that the generator saw never passes', () => {
    const { real } = samples;
    const { verdict, reasons } = auditPrivacy({ real, holdout: real, synthetic: real });
    expect(verdict).toBe('inconclusive');
    expect(reasons[0]).toMatch('The holdout repeats');
  });

  test('data whose items were all renamed never passes', () => {
    const synthetic = DISGUISES['items renamed'](samples.synthetic);
    expect(auditPrivacy({ ...samples, synthetic }).verdict).toBe('inconclusive');
  });
});

const load = async (name) => (await loadLog(dataPath('splits', `${name}.csv.gz`))).log;

realDataTest('on OULAD, fresh samples pass and leaks are found', async () => {
  const oulad = await load('oulad_train');
  expect(passes(oulad, [1000, 250, 1000])).toBeGreaterThanOrEqual(19);

  const samples = freshSamples(oulad, [4000, 1000, 4000], seededRandom(0));
  const synthetic = synthesise(samples.real, { generator: 'jitter', seed: 1 }).log;
  const jittered = auditPrivacy({ ...samples, synthetic });
  expect(jittered.verdict).toBe('risk-found');
  expect(jittered.membershipAuc).toBeGreaterThan(0.74);
  const leaky = plantCopies(samples, 0.05, DISGUISES['as they are'], seededRandom(1));
  expect(auditPrivacy(leaky).verdict).toBe('risk-found');
});

realDataTest(
  'on long right/wrong sequences, a fresh sample passes and cut copies do not',
  async () => {
    const samples = freshSamples(await load('assist17_test'), [140, 40, 140], seededRandom(0));
    expect(auditPrivacy(samples).verdict).toBe('no-leak-found');
    const leaky = plantCopies(samples, 0.05, DISGUISES['second half'], seededRandom(1));
    expect(auditPrivacy(leaky).verdict).toBe('risk-found');
  },
);

test('data that hides most of its items is compared by concept', () => {
  const logs = freshSamples(graded, [200, 50, 200], seededRandom(0));
  const verdictOn = (log) => {
    const questions = log.questions.map((one, q) => (q % 10 ? { ...one, item: '' } : one));
    return auditPrivacy({ ...logs, synthetic: { ...log, questions } }).verdict;
  };
  expect([logs.synthetic, logs.real].map(verdictOn)).toEqual(['no-leak-found', 'risk-found']);
});
