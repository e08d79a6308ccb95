import { BEHAVIOUR_COLUMNS } from '@knowtrace/core';
import type { Cohort } from '../features/cohort.js';
import { stepsReached } from '../window/observe.js';
import type { Frame, Window } from '../window/window.js';
import type { Header } from './stored.js';

/** Steps that are wider than in training by less than this factor go without a note. */
const NOTABLY_WIDER = 1.1;

function usualEnd({ from = 0, timeKind }: Window, { span = 0 }: Frame): string {
  return timeKind === 'date' ? new Date(from + span).toISOString() : String(from + span);
}

/** Why a ranking may mislead: a weak model, a cohort unlike that of training, learners not listed. */
export function notesOn(cohort: Cohort, { frame, encoding, unproven }: Header): string[] {
  const { log, learners, window, leftOut } = cohort.observed;
  const lacking = BEHAVIOUR_COLUMNS.filter(
    (name) => cohort.lacks(name) && encoding.scales.visits.some((known) => known.name === name),
  );
  const widening = (window.span ?? 1) / (frame.span ?? 1);
  const [reached, unlisted] = [
    stepsReached(cohort.observed),
    log.learners.length - learners.length,
  ];
  const cut = `each learner's ${window.latest ? 'latest' : 'first'} ${frame.first}`;
  return [
    unproven &&
      'In training, this model was not clearly better than chance. Do not act on its list.',
    widening > NOTABLY_WIDER &&
      `The cohort has run ${widening.toFixed(1)} times as long as the window that the model was trained on, so its steps were widened and the risks are less sure. A window like that of training ends at ${usualEnd(window, frame)} (--until).`,
    reached < frame.steps && `The cohort has reached step ${reached} of ${frame.steps}.`,
    leftOut > 0 &&
      `Answers on the concept that were left out: ${leftOut}. ${frame.first ? `The model reads ${cut}.` : 'They are not within the window.'}`,
    unlisted > 0 &&
      `Learners who are not listed, as they have no answer on the concept in the window: ${unlisted}.`,
    lacking.length > 0 &&
      `The data lacks ${lacking.join(', ')}, which the model was trained with; typical values stand in.`,
  ].filter((note) => note !== false);
}
