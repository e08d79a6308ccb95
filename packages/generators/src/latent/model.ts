import type { Log } from '@knowtrace/core';
import type { Layout } from '../log-writer.js';
import type { Choices } from './choice.js';
import type { Setting } from './history.js';
import { behaviourColumns, type Clock, type Measure } from './measures.js';
import type { Moves } from './moves.js';
import type { Returns } from './returns.js';

/** All that is kept of the real learners. New ones are drawn from this alone. */
export interface LatentModel {
  readonly layout: Layout;
  readonly setting: Setting;
  readonly clock?: Clock;
  /** The clock, if there is one, and then the behaviour columns. */
  readonly measures: readonly Measure[];
  readonly moves: Moves;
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
