import { type Answer, type BehaviourColumn, clamp, type Random, sigmoid } from '@knowtrace/core';
import { type Course, TRAITS } from './course.js';

export type SimulatedAnswer = Answer &
  Readonly<Record<BehaviourColumn | 'time' | 'maxScore', number>>;

const DAY_MS = 86_400_000;
const TERM_START = Date.UTC(2024, 8, 2, 9);
/** What practice added falls to 1/e in this time. */
const MEMORY_MS = 90 * DAY_MS;
/** Skill that one ideal exercise adds for a typical learner, in logits. */
const LEARNING_RATE = 0.3;
/** The expected grade at which an exercise teaches most, and how fast that falls off. */
const EDGE = 0.65;
const EDGE_WIDTH = 0.25;

const hundredths = (x: number) => Math.round(100 * clamp(x, 0, 1)) / 100;

/** One simulated learner, who answers the items put to them and whose true knowledge can be read. */
export class SimulatedLearner {
  /** General ability in logits; the cohort's is standard normal. */
  readonly ability: number;
  /** Milliseconds since 1970. */
  time: number;
  private readonly traits: number[];
  private readonly rate: number;
  private readonly pace: number;
  private readonly practice = new Map<number, { gain: number; at: number }>();

  constructor(
    private readonly course: Course,
    private readonly random: Random,
    /** How much one exercise teaches, against the usual. */
    stride = 1,
  ) {
    this.ability = random.normal();
    this.traits = Array.from({ length: TRAITS }, () => random.normal());
    this.rate = stride * LEARNING_RATE * Math.exp(0.3 * random.normal());
    this.pace = 0.3 * random.normal();
    this.time = TERM_START + random.int(7) * DAY_MS + random.int(6 * 3600) * 1000;
  }

  /** The true chance, now, of earning a mark on an item of middling difficulty on this concept. */
  knowledge(concept: number): number {
    return sigmoid(this.skill(concept));
  }

  /** The true expected grade on this item of the course, now. */
  expected(item: number): number {
    const { conceptNumbers, difficulty } = this.course.items[item];
    let skill = 0;
    for (const concept of conceptNumbers) skill += this.skill(concept);
    return sigmoid(skill / conceptNumbers.length - difficulty);
  }

  /** Lets time pass, in which practice fades. */
  rest(days: number): void {
    this.time += Math.round((days * DAY_MS) / 1000) * 1000;
  }

  /** Answers this item of the course, and learns from it. */
  answer(item: number): SimulatedAnswer {
    const { random } = this;
    const { item: name, concepts, conceptNumbers, maxScore } = this.course.items[item];
    const chance = this.expected(item);
    let marks = 0;
    for (let mark = 0; mark < maxScore; mark++) if (random.uniform() < chance) marks++;
    const grade = marks / maxScore;
    for (const concept of conceptNumbers) this.learn(concept, chance);

    const struggle = 1 - (chance + grade) / 2;
    const duration = Math.ceil(Math.exp(3.3 + struggle + this.pace + 0.4 * random.normal()));
    this.time += 1000 * (duration + 5);
    const feel = (level: number) => hundredths(level + 0.1 * random.normal());
    return {
      item: name,
      concepts,
      grade,
      maxScore,
      time: this.time,
      duration,
      hints: Math.floor(4 * struggle * random.uniform()),
      attempts: grade === 1 ? 1 : 1 + Math.floor(4 * struggle * random.uniform()),
      frustration: feel(0.1 + 0.7 * struggle * struggle),
      boredom: feel(0.1 + 0.5 * chance * chance * chance),
      confusion: feel(0.7 * struggle),
      concentration: feel(0.85 - Math.abs(chance - EDGE)),
    };
  }

  private skill(concept: number): number {
    const { loadings } = this.course.concepts[concept];
    let skill = 0.8 * this.ability - 0.2 + this.remembered(concept);
    for (let t = 0; t < TRAITS; t++) skill += loadings[t] * this.traits[t];
    return skill;
  }

  private remembered(concept: number): number {
    const practice = this.practice.get(concept);
    return practice ? practice.gain * Math.exp((practice.at - this.time) / MEMORY_MS) : 0;
  }

  /** gain = rate × exp(-((chance - edge) / width)² / 2) × knowledge of the weakest prerequisite */
  private learn(concept: number, chance: number): void {
    let readiness = 1;
    for (const prerequisite of this.course.concepts[concept].prerequisites) {
      readiness = Math.min(readiness, this.knowledge(prerequisite));
    }
    const gain = this.rate * Math.exp(-0.5 * ((chance - EDGE) / EDGE_WIDTH) ** 2) * readiness;
    this.practice.set(concept, { gain: this.remembered(concept) + gain, at: this.time });
  }
}
