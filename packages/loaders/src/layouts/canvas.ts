import { learnerColumns, wideLayout } from './wide.js';
import { holdsMaxima } from './wide-rows.js';

export const canvas = wideLayout({
  name: 'canvas',
  title: 'Canvas gradebook',

  locate(header, options, forced) {
    if (!forced && !header.has('ID', 'SIS Login ID', 'Section')) return undefined;
    const maxima = header.sample().find(holdsMaxima);
    // An assignment's title ends in its id; totals have none, or are read-only.
    const items = header.names
      .map((name, column) => ({ column, name }))
      .filter(({ column, name }) => /\(\d+\)$/.test(name) && header.keys[column])
      .filter(({ column }) => maxima?.text(column) !== '(read only)');
    const learner = learnerColumns(header, options, ['ID']);
    if (items.length === 0 || learner.length === 0) return undefined;
    return {
      learner,
      items,
      // Excused, or a letter on a GPA scale.
      noMark: /^(EX|[A-F][-+]?)$/,
      skip(row) {
        if (row.line < (maxima?.line ?? 0)) return 'posting policy row';
        const isTest =
          row.text(0) === 'Student, Test' || `${row.text(0)}, ${row.text(1)}` === 'Student, Test';
        return isTest ? 'test student' : undefined;
      },
    };
  },

  prepare(book, header, { collector }) {
    if (header.sample().every((row) => row.isEmpty(book.learner[0]))) {
      collector.mayBeEmpty = true;
      collector.notes.add(
        `${header.table.file} has ${book.items.length} assignments and no learners.`,
      );
    }
    return book;
  },
});
