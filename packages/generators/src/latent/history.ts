import { DEFAULT_PASS_MARK } from '@knowtrace/core';
import type { Bands } from './bands.js';
import type { Norms } from './norms.js';
import type { Scales } from './scales.js';
import type { Syllabus } from './units.js';

/** What is fixed before a history can be followed. */
export interface Setting {
  readonly syllabus: Syllabus;
  readonly scales: Scales;
  readonly norms: Norms;
  /** The time, if there is one, and then the behaviour columns. */
  readonly measures: readonly { readonly name: string; readonly bands: Bands }[];
}

/** A level counts as if it began with this many usual answers. */
const PRIOR_ANSWERS = 2;

/**
 * What one learner has done so far, in the few numbers that the next step depends on. Real
 * learners are replayed through it to learn from, and synthetic ones are led through it.
 * A surprise is how many standard deviations a grade lay above what is usual on its unit.
 */
export class History {
  answers = 0;
  unit = -1;
  previousUnit = -1;
  /** How many answers straight before this one were on the same unit. */
  repeats = 0;
  /** Passes in a row on this visit to the unit. */
  streak = 0;
  /** Whether this visit is a return to a unit that was left. */
  returned = false;
  /** The latest passes as bits, with the last one lowest. */
  passes = 0;
  band = -1;
  readonly surprises = [0, 0];
  /** Running means of the surprises, with memories of about 3 and 20 answers. */
  recent = 0;
  lately = 0;
  /** For each measure its last band, and a running mean of its bands from 0 to 1; -1 before any. */
  readonly measureBands: Int32Array;
  readonly habits: Float64Array;

  private total = 0;
  /** Numbers the learners, so that the tables below need no clearing between them. */
  private learner = 0;
  private readonly unitMetBy: Int32Array;
  private readonly unitPassed: Uint8Array;
  private readonly skills: { metBy: number; answers: number; total: number }[];

  constructor(readonly setting: Setting) {
    const { units, skills } = setting.syllabus;
    this.unitMetBy = new Int32Array(units.length);
    this.unitPassed = new Uint8Array(units.length);
    this.skills = Array.from({ length: skills }, () => ({ metBy: 0, answers: 0, total: 0 }));
    this.measureBands = new Int32Array(setting.measures.length);
    this.habits = new Float64Array(setting.measures.length);
  }

  startLearner(): void {
    this.learner++;
    this.answers = this.passes = this.total = this.recent = this.lately = 0;
    this.unit = this.band = -1;
    this.returned = false;
    this.surprises.fill(0);
    this.measureBands.fill(-1);
    this.habits.fill(-1);
  }

  get level(): number {
    return this.total / (this.answers + PRIOR_ANSWERS);
  }

  /** The unit's place in the norms. */
  get attempt(): number {
    return 2 * this.unit + (this.repeats > 0 ? 1 : 0);
  }

  /** The level on the unit's concepts, of which the least practised has had `skillAnswers`. */
  get skillLevel(): number {
    const own = this.setting.syllabus.units[this.unit].skills;
    let level = 0;
    for (const s of own) level += this.skills[s].total / (this.skills[s].answers + PRIOR_ANSWERS);
    return level / own.length;
  }

  get skillAnswers(): number {
    let least = Infinity;
    for (const s of this.setting.syllabus.units[this.unit].skills) {
      least = Math.min(least, this.skills[s].answers);
    }
    return least;
  }

  hasMet(unit: number): boolean {
    return this.unitMetBy[unit] === this.learner;
  }

  hasPassed(unit: number): boolean {
    return this.hasMet(unit) && this.unitPassed[unit] === 1;
  }

  meet(unit: number): void {
    this.previousUnit = this.unit;
    this.unit = unit;
    if (unit === this.previousUnit) {
      this.repeats++;
      return;
    }
    this.repeats = this.streak = 0;
    this.returned = this.hasMet(unit);
    for (const s of this.setting.syllabus.units[unit].skills) {
      const skill = this.skills[s];
      if (skill.metBy !== this.learner) skill.answers = skill.total = 0;
      skill.metBy = this.learner;
    }
  }

  recordGrade(grade: number): void {
    const { norms, scales, syllabus } = this.setting;
    const surprise = (grade - norms.mean[this.attempt]) / norms.sd[this.attempt];
    const passed = grade >= DEFAULT_PASS_MARK ? 1 : 0;
    this.answers++;
    this.total += surprise;
    this.recent += 0.35 * (surprise - this.recent);
    this.lately += 0.05 * (surprise - this.lately);
    this.surprises[1] = this.surprises[0];
    this.surprises[0] = surprise;
    this.band = scales.bands.of(grade);
    this.passes = (this.passes << 1) | passed;
    this.streak = passed * (this.streak + 1);
    this.unitMetBy[this.unit] = this.learner;
    this.unitPassed[this.unit] = passed;
    for (const s of syllabus.units[this.unit].skills) {
      this.skills[s].answers++;
      this.skills[s].total += surprise;
    }
  }

  recordMeasure(measure: number, band: number): void {
    const share = band / this.setting.measures[measure].bands.count;
    const habit = this.habits[measure];
    const pull = habit < 0 ? 1 : Math.max(1 / (this.answers + 1), 0.05);
    this.habits[measure] = habit + pull * (share - habit);
    this.measureBands[measure] = band;
  }
}
