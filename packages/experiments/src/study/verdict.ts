import type { Figures } from '@knowtrace/metrics';
import { type Mix, realOnly } from './grid.js';
import { figuresOf, repeatsOf } from './results.js';
import type { Study } from './study.js';

/** The shares of the real model's gain that count as standing in, wholly and in part. */
export const STANDS_IN = { yes: 0.8, partly: 0.4 };

export interface Substitute {
  readonly generator: string;
  readonly reusesRealPaths: boolean;
  readonly figures: Figures;
  /** (AUC on synthetic data - floor) / (AUC on real data - floor). */
  readonly kept: number;
  readonly standsIn: 'yes' | 'partly' | 'no';
}

export interface Verdict {
  /** The model with the highest AUC on real data, by which the generators are judged. */
  readonly model: string;
  readonly real: Figures;
  /** What that model clearly beats on real data. Absent if it does not even beat chance. */
  readonly floor?: { readonly name: 'item-mean' | 'chance'; readonly auc: number };
  /** The synthetic share that is judged: the nearest to 1, and not the best, which would flatter. */
  readonly syntheticRatio: number;
  /** Each generator's data alone, best first. Empty without a floor or a real share of 0. */
  readonly substitutes: readonly Substitute[];
  /** The mix of real and synthetic data that gains most AUC over that real data alone. */
  readonly bestAddition?: Mix & { readonly gain: number; readonly clear: boolean };
}

/** Whether synthetic learners can stand in for the real ones, and whether adding them helps. */
export function judgeStudy(study: Study): Verdict {
  const { grid } = study;
  const aucOf = (model: string, mix: Mix) => figuresOf(study, model, mix).auc ?? 0.5;
  const intervalOf = (model: string, mix: Mix) => repeatsOf(study, model, mix)[0].intervals.auc;
  const [model] = grid.models.toSorted((a, b) => aucOf(b, realOnly(1)) - aucOf(a, realOnly(1)));
  const realAuc = aucOf(model, realOnly(1));

  const floors = [
    { name: 'item-mean', auc: aucOf('item-mean', realOnly(1)) },
    { name: 'chance', auc: 0.5 },
  ] as const;
  const lowest = Math.min(intervalOf(model, realOnly(1))?.[0] ?? 0, realAuc);
  const floor = floors.find(({ auc }) => lowest > auc && auc >= 0.5);

  const ratios = grid.syntheticRatios.filter((ratio) => ratio > 0);
  const [syntheticRatio] = ratios.toSorted((a, b) => Math.abs(a - 1) - Math.abs(b - 1));
  const substitutes =
    floor && grid.realRatios.includes(0)
      ? study.generators.map(({ name, reusesRealPaths }): Substitute => {
          const mix = { generator: name, realRatio: 0, syntheticRatio };
          const kept = (aucOf(model, mix) - floor.auc) / (realAuc - floor.auc);
          const standsIn =
            kept >= STANDS_IN.yes ? 'yes' : kept >= STANDS_IN.partly ? 'partly' : 'no';
          const figures = figuresOf(study, model, mix);
          return { generator: name, reusesRealPaths, figures, kept, standsIn };
        })
      : [];

  // Generators see all the training data, so only at the largest real share is a gain their own.
  const realRatio = Math.max(...grid.realRatios);
  const additions = (floor && realRatio > 0 ? grid.generators : []).flatMap((generator) =>
    ratios.map((ratio) => {
      const mix = { generator, realRatio, syntheticRatio: ratio };
      const auc = aucOf(model, mix);
      const clear = auc > (intervalOf(model, realOnly(realRatio))?.[1] ?? 1);
      return { ...mix, gain: auc - aucOf(model, realOnly(realRatio)), clear };
    }),
  );

  return {
    model,
    real: figuresOf(study, model, realOnly(1)),
    floor,
    syntheticRatio,
    substitutes: substitutes.sort((a, b) => b.kept - a.kept),
    bestAddition: additions.sort((a, b) => b.gain - a.gain)[0],
  };
}
