import type { Goal } from './types.js';

/** An expected grade this close to the target counts as on it. */
const NEAR = 0.1;

const percent = (share: number) => `${Math.round(100 * share)}%`;

function whyConcept({ concept, mastery, prerequisiteOf }: Goal): string | undefined {
  if (mastery === undefined) return undefined;
  return prerequisiteOf === undefined
    ? `The weakest recent concept is ${concept} (mastery ${percent(mastery)}).`
    : `Groundwork for ${prerequisiteOf}: ${concept} is still weak (mastery ${percent(mastery)}).`;
}

function whyExercise(expected: number, target: number): string {
  const figures = `${percent(expected)} expected, where the aim is ${percent(target)}`;
  if (expected < target - NEAR) return `A stretch, so offer help: ${figures}.`;
  if (expected > target + NEAR) return `On the easy side: ${figures}.`;
  return `At the right level: ${figures}.`;
}

export function reasonFor(goal: Goal, expected: number, target: number, seen: boolean): string {
  return [
    whyConcept(goal),
    whyExercise(expected, target),
    seen && 'It was just seen, but no other exercise is left.',
  ]
    .filter(Boolean)
    .join(' ');
}
