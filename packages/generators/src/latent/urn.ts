import type { Random } from '@knowtrace/core';
import { firstAtLeast } from '@knowtrace/core';

/** Numbers to draw in proportion to their weights. */
export class Urn {
  readonly values: number[] = [];
  total = 0;
  private readonly cumulative: number[] = [];

  add(value: number, weight: number): void {
    this.total += weight;
    this.values.push(value);
    this.cumulative.push(this.total);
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
}
