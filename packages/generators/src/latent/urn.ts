import { firstAtLeast, type Random, sum } from '@knowtrace/core';

/** Counts vary by this many times their mean by chance, as one learner can add several. */
const CHANCE_VARIANCE = 2;

/** Numbers to draw in proportion to their weights. */
export class Urn {
  total = 0;
  private readonly values: number[] = [];
  private readonly cumulative: number[] = [];

  add(value: number, weight: number): void {
    this.total += weight;
    this.values.push(value);
    this.cumulative.push(this.total);
  }

  /**
   * For weights that are counts: keeps only the part of their spread that chance does not explain.
   * The rest is the luck of who was in the data, and copying it would favour those very learners.
   */
  evenOut(): void {
    const { cumulative } = this;
    const mean = this.total / cumulative.length;
    const squares = sum(cumulative.map((upTo, i) => (upTo - (cumulative[i - 1] ?? 0) - mean) ** 2));
    const luck = Math.min((CHANCE_VARIANCE * mean * (cumulative.length - 1)) / squares || 0, 1);
    for (let i = 0; i + 1 < cumulative.length; i++) {
      cumulative[i] += luck * ((i + 1) * mean - cumulative[i]);
    }
  }

  draw(random: Random): number {
    return this.values[firstAtLeast(this.cumulative, (1 - random.uniform()) * this.total)];
  }
}

/** An urn for each context that has been given a value. */
export class Urns extends Map<number, Urn> {
  add(context: number, value: number, weight: number): void {
    const urn = this.get(context) ?? new Urn();
    urn.add(value, weight);
    this.set(context, urn);
  }

  evenOut(): void {
    for (const urn of this.values()) urn.evenOut();
  }
}
