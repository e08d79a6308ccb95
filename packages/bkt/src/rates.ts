import * as z from 'zod';

export const RATE_NAMES = ['prior', 'learn', 'forget', 'guess', 'slip'] as const;
export type RateName = (typeof RATE_NAMES)[number];
export type Rates = Record<RateName, number>;

const rate = z.number().min(0).max(1).optional();

export const optionalRates = z.object({
  prior: rate.describe('Fixes the chance of mastery before the first answer'),
  learn: rate.describe('Fixes the chance of reaching mastery after an answer'),
  forget: rate.describe('Fixes the chance of losing mastery after an answer'),
  guess: rate.describe('Fixes the chance of a right answer without mastery'),
  slip: rate.describe('Fixes the chance of a wrong answer despite mastery'),
});

export const parameterRow = optionalRates.extend({
  concept: z.string(),
  class: z.string().optional(),
});

/**
 * Rates of a concept, or of one class of its answers. The concept '' stands for those that are not
 * listed. A class takes the rates that it lacks from its concept.
 */
export type ParameterRow = z.output<typeof parameterRow>;

/** Parameter rows by concept and class. The class '' is the concept itself. */
export class ParameterTable {
  private readonly concepts = new Map<string, Map<string, ParameterRow>>();

  constructor(rows: readonly ParameterRow[] = []) {
    for (const row of rows) {
      for (const name of RATE_NAMES) this.set(row.concept, row.class ?? '', name, row[name]);
    }
  }

  has(concept: string): boolean {
    return this.concepts.has(concept);
  }

  get(concept: string, group: string, name: RateName): number | undefined {
    const classes = this.concepts.get(concept);
    return classes?.get(group)?.[name] ?? classes?.get('')?.[name];
  }

  set(concept: string, group: string, name: RateName, value: number | undefined): void {
    if (value === undefined) return;
    const classes = this.concepts.get(concept) ?? new Map<string, ParameterRow>();
    const row = classes.get(group) ?? (group === '' ? { concept } : { concept, class: group });
    row[name] = value;
    this.concepts.set(concept, classes.set(group, row));
  }

  /** The value that a fitted model uses. */
  resolve(concept: string, group: string, name: RateName): number {
    return this.get(concept, group, name) ?? this.get('', '', name) ?? TYPICAL[name];
  }

  ratesOf(concept: string): Rates {
    return ratesFrom((name) => this.resolve(concept, '', name));
  }

  rows(): ParameterRow[] {
    return [...this.concepts.values()].flatMap((classes) => [...classes.values()]);
  }
}

/** What is assumed before any data is seen. */
export const TYPICAL: Rates = { prior: 0.4, learn: 0.15, forget: 0.03, guess: 0.25, slip: 0.12 };

export function ratesFrom(rateOf: (name: RateName, index: number) => number): Rates {
  const [prior, learn, forget, guess, slip] = RATE_NAMES.map(rateOf);
  return { prior, learn, forget, guess, slip };
}
