import { countModel, type Features } from './count-model.js';
import type { Names } from './names.js';

/**
 * Σ over the question's concepts of β + γ · scale(successes) + ρ · scale(failures).
 * Each concept's γ and ρ are offsets from shared ones, which a rare or new concept falls back to.
 */
export function conceptFeatures(names: Names, scale: (count: number) => number): Features {
  return {
    columns: 2 + 3 * names.concepts.size,
    room: ({ concepts }) => 2 + 3 * concepts.length,
    emit(history, { concepts }, emit) {
      let allSuccesses = 0;
      let allFailures = 0;
      for (const { name, index } of concepts) {
        const tally = history.concepts.get(name);
        const successes = tally ? scale(tally.successes) : 0;
        const failures = tally ? scale(tally.failures) : 0;
        allSuccesses += successes;
        allFailures += failures;
        if (index < 0) continue;
        emit(2 + 3 * index, 1);
        emit(3 + 3 * index, successes);
        emit(4 + 3 * index, failures);
      }
      emit(0, allSuccesses);
      emit(1, allFailures);
    },
  };
}

export const pfa = countModel(
  'pfa',
  "Performance factors analysis: logistic regression on each concept's successes and failures",
  (names) => conceptFeatures(names, (count) => count),
);
