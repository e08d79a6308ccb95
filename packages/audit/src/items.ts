import { itemNames, joinConcepts, type Log, Vocabulary } from '@knowtrace/core';

/** For each log, the item of each row, numbered alike. Concepts stand in if a log has no items. */
export function numberItems(logs: readonly Log[], byItem = allHaveItems(logs)): Int32Array[] {
  const names = new Vocabulary();
  return logs.map((log) => {
    const numbers = log.questions.map(({ item, concepts }) =>
      names.add(byItem && item !== '' ? item : joinConcepts(concepts)),
    );
    return log.question.map((question) => numbers[question]);
  });
}

export function allHaveItems(logs: readonly Log[]): boolean {
  return logs.every((log) => itemNames(log).length > 0);
}
