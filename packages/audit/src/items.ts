import { joinConcepts, type Log, mean, Vocabulary } from '@knowtrace/core';

/** For each log, the item of each row, numbered alike. Concepts stand in unless `byItem`. */
export function numberItems(logs: readonly Log[], byItem = comparableByItem(logs)): Int32Array[] {
  const names = new Vocabulary();
  return logs.map((log) => {
    const numbers = log.questions.map(({ item, concepts }) =>
      names.add(byItem && item !== '' ? item : joinConcepts(concepts)),
    );
    return log.question.map((question) => numbers[question]);
  });
}

/** Not where a log names far fewer of its items than another, as when a generator hides rare ones. */
export function comparableByItem(logs: readonly Log[]): boolean {
  const named = logs
    .filter(({ question }) => question.length > 0)
    .map(({ question, questions }) => mean(question.map((q) => Number(questions[q].item !== ''))));
  return Math.min(...named) > Math.max(...named) / 2;
}
