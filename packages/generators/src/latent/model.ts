import type { Log } from '@knowtrace/core';
import type { Layout } from '../log-writer.js';
import type { Choices } from './choices/choice.js';
import type { Clock } from './clock.js';
import type { Norms } from './grades/norms.js';
import type { Scales } from './grades/scales.js';
import type { Traits } from './grades/traits.js';
import { behaviourColumns, type Measure } from './measures.js';
import type { Moves } from './paths/moves.js';
import type { Returns } from './paths/returns.js';
import type { Syllabus } from './units.js';

/** What a learner's grades are measured against. Without traits, no forecast is made. */
export interface Yardstick {
  readonly norms: Norms;
  readonly traits?: Traits;
}

/** What is fixed before a history can be followed. */
export interface Setting {
  readonly syllabus: Syllabus;
  readonly scales: Scales;
  readonly moves: Moves;
  readonly yardstick: Yardstick;
  readonly clock?: Clock;
  /** The clock, if there is one, and then the behaviour columns. */
  readonly measures: readonly Measure[];
}

/** All that is kept of the real learners. New ones are drawn from this alone. */
export interface LatentModel extends Setting {
  readonly layout: Layout;
  readonly returns: Returns;
  readonly choices: Choices;
  /** No path has more answers. */
  readonly longest: number;
  readonly realAnswers: number;
}

export function layoutOf(log: Log): Layout {
  return {
    maxScore: log.maxScore !== undefined,
    timeKind: log.time && (log.timeKind ?? 'number'),
    behaviour: behaviourColumns(log),
  };
}

/** For trials of paths and grades, on which behaviour has no bearing. */
export function withoutBehaviour(model: LatentModel): LatentModel {
  const { layout, clock } = model;
  return { ...model, layout: { ...layout, behaviour: [] }, measures: clock ? [clock] : [] };
}
