import type { Question } from '@knowtrace/core';

const MOST_PROBES = 16;

/** For each concept, the even spread of its questions that mastery is read from. */
export function probesByConcept(questions: readonly Question[]): Map<string, Question[]> {
  const probes = new Map<string, Question[]>();
  for (const question of questions) {
    for (const name of question.concepts) {
      if (!probes.get(name)?.push(question)) probes.set(name, [question]);
    }
  }
  for (const [name, all] of probes) {
    const count = Math.min(MOST_PROBES, all.length);
    probes.set(
      name,
      Array.from({ length: count }, (_, i) => all[Math.floor((i * all.length) / count)]),
    );
  }
  return probes;
}
