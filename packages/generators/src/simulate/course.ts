import { InputError, type Question, type Random, seededRandom } from '@knowtrace/core';

export interface CourseOptions {
  readonly seed?: number;
  /** The default is 8. */
  readonly concepts?: number;
  /** The default is 12 for each concept. */
  readonly items?: number;
  /** Grades of 0 and 1 only, in place of partial credit. */
  readonly rightWrong?: boolean;
}

export interface Concept {
  readonly name: string;
  /** Numbers of the concepts that this one builds on. */
  readonly prerequisites: readonly number[];
  /** How each of a learner's traits helps with this concept. */
  readonly loadings: readonly number[];
  /** Numbers of the items that are mainly about it. */
  readonly items: readonly number[];
}

export interface Item extends Question {
  readonly title: string;
  /** The numbers of `concepts`; the first is what the item is mainly about. */
  readonly conceptNumbers: readonly number[];
  /** The skill, in logits, at which half the marks are expected. */
  readonly difficulty: number;
  readonly maxScore: number;
}

/** What simulated learners study. Every concept comes after its prerequisites. */
export interface Course {
  readonly concepts: readonly Concept[];
  readonly items: readonly Item[];
}

export interface CatalogueEntry {
  readonly item: string;
  readonly concepts: readonly string[];
  readonly title: string;
  /** The concepts that should be known first. */
  readonly prerequisites: readonly string[];
}

export const TRAITS = 4;

const SYLLABUS: readonly (readonly [name: string, ...prerequisites: number[]])[] = [
  ['addition'],
  ['multiplication', 0],
  ['fractions', 1],
  ['decimals', 2],
  ['area', 1],
  ['percentages', 2, 3],
  ['ratios', 2],
  ['equations', 1, 6],
];
const MAX_SCORES = [1, 4, 5, 10, 10, 20];
const TWO_CONCEPT_SHARE = 0.15;

export function checkCounts(counts: Record<string, number>): void {
  for (const [name, count] of Object.entries(counts)) {
    if (!(Number.isInteger(count) && count > 0)) {
      throw new InputError(`The number of ${name} must be a whole number from 1 up, not ${count}.`);
    }
  }
}

/** The syllabus repeats in further years ("fractions-2") when more concepts are asked for. */
function drawConcept(number: number, random: Random): Concept & { items: number[] } {
  const year = Math.floor(number / SYLLABUS.length);
  const [name, ...prerequisites] = SYLLABUS[number % SYLLABUS.length];
  return {
    name: year === 0 ? name : `${name}-${year + 1}`,
    prerequisites: prerequisites.map((concept) => concept + year * SYLLABUS.length),
    loadings: Array.from({ length: TRAITS }, () => 0.3 * random.normal()),
    items: [],
  };
}

/** A seeded course: the one that `simulateCohort` uses when given the same options. */
export function simulateCourse(options: CourseOptions = {}): Course {
  const { concepts: conceptCount = Math.min(SYLLABUS.length, options.items ?? Infinity) } = options;
  const { items: itemCount = 12 * conceptCount } = options;
  checkCounts({ items: itemCount, concepts: conceptCount });
  if (itemCount < conceptCount) {
    throw new InputError(`${conceptCount} concepts need at least as many items, not ${itemCount}.`);
  }
  const random = seededRandom(options.seed ?? 0, 1);
  const concepts = Array.from({ length: conceptCount }, (_, c) => drawConcept(c, random));
  const items = Array.from({ length: itemCount }, (_, i): Item => {
    const { name, prerequisites, items: siblings } = concepts[i % conceptCount];
    const ordinal = siblings.push(i);
    const conceptNumbers = [i % conceptCount];
    if (random.uniform() < TWO_CONCEPT_SHARE && prerequisites.length > 0) {
      conceptNumbers.push(prerequisites[random.int(prerequisites.length)]);
    }
    const maxScore = MAX_SCORES[random.int(MAX_SCORES.length)];
    return {
      item: `${name}-q${ordinal}`,
      concepts: conceptNumbers.map((concept) => concepts[concept].name),
      title: `${name[0].toUpperCase()}${name.slice(1)}, exercise ${ordinal}`,
      conceptNumbers,
      difficulty: random.normal(),
      maxScore: options.rightWrong ? 1 : maxScore,
    };
  });
  return { concepts, items };
}

/** What a teacher would know of the course: no difficulties. */
export function catalogueOf({ concepts, items }: Course): CatalogueEntry[] {
  return items.map((item) => ({
    item: item.item,
    concepts: item.concepts,
    title: item.title,
    prerequisites: concepts[item.conceptNumbers[0]].prerequisites.map((c) => concepts[c].name),
  }));
}
