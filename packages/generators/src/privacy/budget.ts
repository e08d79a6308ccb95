import { InputError, sum } from '@knowtrace/core';

export interface Privacy {
  readonly epsilon: number;
  readonly delta: number;
}

/** What one statistic cost, in approximate zero-concentrated differential privacy. */
export interface Spending {
  readonly statistic: string;
  readonly rho: number;
  readonly delta: number;
}

/** A statistic's claim on the budget. */
export interface Claim {
  readonly weight: number;
  /** Whether the data decides its keys, which takes a threshold and a part of δ. */
  readonly open?: boolean;
  /** The share of learners whose counts may be scaled down. With 0, each adds at most one count. */
  readonly clipped: number;
}

/**
 * The greatest ρ found for which ρ-zCDP gives (ε, δ)-DP. For every α > 1 it does so when
 *   δ ≥ exp((α - 1)(αρ - ε)) / (α - 1) × (1 - 1/α)^α    (Canonne, Kamath and Steinke 2020),
 * so a search over α can only err on the safe side.
 */
export function rhoFor({ epsilon, delta }: Privacy): number {
  let best = 0;
  for (let excess = 0.01; excess < 1e6; excess *= 1.01) {
    const alpha = 1 + excess;
    const slack = Math.log(delta) + Math.log(excess) - alpha * Math.log1p(-1 / alpha);
    best = Math.max(best, (epsilon + slack / excess) / alpha);
  }
  return best * (1 - 1e-9);
}

export function checkPrivacy({ epsilon, delta }: Privacy): void {
  if (!(epsilon >= 0.01 && epsilon <= 100)) {
    throw new InputError(`Epsilon must lie from 0.01 to 100, not ${epsilon}. A usual value is 3.`);
  }
  if (!(delta >= 1e-30 && delta <= 0.01)) {
    throw new InputError(
      `Delta must lie from 1e-30 to 0.01, not ${delta}. Keep it well below 1 / the number of learners.`,
    );
  }
}

/** Divides (ε, δ) among statistics before any data is read, and lets each be counted once. */
export class Budget {
  readonly spent: Spending[] = [];
  private readonly rhoPerWeight: number;
  private readonly deltaPerOpen: number;

  constructor(
    privacy: Privacy,
    private readonly plan: ReadonlyMap<string, Claim>,
  ) {
    checkPrivacy(privacy);
    const claims = [...plan.values()];
    // Half of δ pays for turning ρ into ε, and half for the thresholds.
    const delta = privacy.delta / 2;
    this.rhoPerWeight = rhoFor({ ...privacy, delta }) / sum(claims.map(({ weight }) => weight));
    this.deltaPerOpen = delta / claims.filter(({ open }) => open).length;
  }

  spend(statistic: string, open: boolean): Spending & Claim {
    const claim = this.plan.get(statistic);
    const again = this.spent.some((spending) => spending.statistic === statistic);
    if (!claim || again || open !== Boolean(claim.open)) {
      throw new Error(`The privacy budget has no room for the statistic "${statistic}".`);
    }
    const rho = claim.weight * this.rhoPerWeight;
    const spending = { statistic, rho, delta: open ? this.deltaPerOpen : 0 };
    this.spent.push(spending);
    return { ...claim, ...spending };
  }
}
