import { countModel } from './count-model.js';
import { conceptFeatures } from './pfa.js';

const scale = (count: number) => Math.log(1 + count);

/** PFA with counts on a log scale, the learner's totals over all concepts, and a weight for the item. */
export const bestLr = countModel(
  'best-lr',
  'Logistic regression on the item, its concepts, and counts by concept and overall',
  (names) => {
    const byConcept = conceptFeatures(names, scale);
    const first = byConcept.columns;
    return {
      columns: first + 2 + names.items.size,
      room: (question) => byConcept.room(question) + 3,
      emit(history, question, emit) {
        byConcept.emit(history, question, emit);
        emit(first, scale(history.successes));
        emit(first + 1, scale(history.failures));
        if (question.item >= 0) emit(first + 2 + question.item, 1);
      },
    };
  },
);
