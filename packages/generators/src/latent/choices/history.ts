import { DEFAULT_PASS_MARK } from '@knowtrace/core';
import type { Norms } from '../grades/norms.js';
import { type Traits, weightOf } from '../grades/traits.js';
import type { Setting } from '../model.js';
import type { Departure } from '../paths/count-moves.js';

/** A level counts as if it began with this many usual answers. */
const PRIOR_ANSWERS = 2;

/** Running summaries of surprises: how many standard deviations each grade lay above the usual. */
class Form {
  answers = 0;
  /** Means that forget, with memories of about 3 and 20 answers. */
  recent = 0;
  lately = 0;
  private total = 0;

  get level(): number {
    return this.total / (this.answers + PRIOR_ANSWERS);
  }

  add(surprise: number): void {
    this.answers++;
    this.total += surprise;
    this.recent += 0.3 * (surprise - this.recent);
    this.lately += 0.05 * (surprise - this.lately);
  }
}

/**
 * What one learner has done so far, in the few numbers that the next step depends on. Real
 * learners are replayed through it to learn from, and synthetic ones are led through it.
 * Making one ends the one before, as they share the traits.
 * A visit is a run of answers on one unit, and a stretch is a run on one group.
 */
export class History {
  unit = -1;
  firstUnit = -1;
  /** The unit of the visit before, and the number of the move from it if that is a shared one. */
  cameFrom = -1;
  move = -1;
  /** Whether this visit is a return to a unit that was left. */
  returned = false;
  /** Answers before the present one in this visit, in the visit before, and in this stretch. */
  repeats = 0;
  previousRepeats = 0;
  stretch = 0;
  /** Passes in a row within this visit, and within this stretch. */
  streak = 0;
  stretchStreak = 0;
  /** The latest passes as bits, with the last one lowest. */
  passes = 0;
  band = -1;
  /** Of the last answer that had one. */
  time = Number.NaN;
  /** The surprise that the learner's traits lead one to expect on this answer. */
  forecast = 0;
  readonly form = new Form();
  /** On the first answers of visits, and on repeats. */
  readonly formByAttempt = [new Form(), new Form()];
  /** On each concept of this unit. */
  formBySkill: Form[] = [];
  /** For each measure its last band, and a running mean of its bands from 0 to 1; -1 before any. */
  readonly measureBands: number[];
  readonly habits: number[];
  /** For each unit that has been answered, whether the last answer passed. */
  readonly results = new Map<number, boolean>();

  private readonly formByKind = [new Form(), new Form()];
  private readonly skills = new Map<number, Form>();
  private readonly norms: Norms;
  private readonly traits?: Traits;

  constructor(
    private readonly setting: Setting,
    { norms, traits } = setting.yardstick,
  ) {
    this.norms = norms;
    this.traits = traits;
    traits?.startLearner();
    this.measureBands = setting.measures.map(() => -1);
    this.habits = setting.measures.map(() => -1);
  }

  /** The present answer's place in the norms. */
  get attempt(): number {
    return 2 * this.unit + (this.repeats > 0 ? 1 : 0);
  }

  /** The grade that the forecast comes to. */
  get expected(): number {
    return this.norms.mean[this.attempt] + this.norms.sd[this.attempt] * this.forecast;
  }

  /** On units of the same kind as this one. */
  get kindForm(): Form {
    return this.formByKind[this.norms.kind[this.attempt]];
  }

  get departure(): Departure {
    return { before: this.cameFrom, from: this.unit, passed: this.passes & 1 };
  }

  meet(unit: number): void {
    this.stretch++;
    if (unit === this.unit) this.repeats++;
    else this.startVisit(unit);
    this.forecast = this.traits?.forecast(this.attempt) ?? 0;
  }

  recordGrade(grade: number): void {
    const { attempt, norms } = this;
    const surprise = (grade - norms.mean[attempt]) / norms.sd[attempt];
    this.form.add(surprise);
    this.kindForm.add(surprise);
    this.formByAttempt[attempt & 1].add(surprise);
    for (const form of this.formBySkill) form.add(surprise);
    this.traits?.learn(attempt, surprise, weightOf(this.repeats));

    const passed = grade >= DEFAULT_PASS_MARK ? 1 : 0;
    this.band = this.setting.scales.bands.of(grade);
    this.passes = (this.passes << 1) | passed;
    this.streak = passed * (this.streak + 1);
    this.stretchStreak = passed * (this.stretchStreak + 1);
    this.results.set(this.unit, passed === 1);
  }

  recordTime(time: number): void {
    if (!Number.isNaN(time)) this.time = time;
  }

  recordMeasure(measure: number, band: number): void {
    const share = band / this.setting.measures[measure].bands.count;
    const habit = this.habits[measure];
    const pull = habit < 0 ? 1 : Math.max(1 / (this.form.answers + 1), 0.05);
    this.habits[measure] = habit + pull * (share - habit);
    this.measureBands[measure] = band;
  }

  private startVisit(unit: number): void {
    const { units } = this.setting.syllabus;
    const from = this.unit;
    this.cameFrom = from;
    this.unit = unit;
    this.move = this.setting.moves.numberOf(from, unit);
    this.returned = this.results.has(unit);
    this.previousRepeats = this.repeats;
    this.repeats = this.streak = 0;
    if (from < 0) this.firstUnit = unit;
    else if (units[from].group === units[unit].group && units[unit].concepts.length > 0) return;

    this.stretch = this.stretchStreak = 0;
    this.formBySkill = units[unit].skills.map((skill) => {
      const form = this.skills.get(skill) ?? new Form();
      this.skills.set(skill, form);
      return form;
    });
  }
}
