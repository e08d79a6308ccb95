import { basename } from 'node:path';
import { learnerColumns, wideLayout } from './wide.js';

/** `Q. 1 /1.00`; the letter differs with the site's language. */
const QUESTION = /^(\p{L}{1,2}\. ?\d+) ?\/ ?([\d.,]+)$/u;

export const moodle = wideLayout({
  name: 'moodle',
  title: 'Moodle quiz grades',

  locate(header, options) {
    const items = header.names.flatMap((text, column) => {
      const [, name, max] = QUESTION.exec(text) ?? [];
      return name && header.keys[column] ? [{ column, name, max }] : [];
    });
    if (items.length === 0) return undefined;
    const learner = learnerColumns(header, options, ['Email address', 'Username', 'ID number']);
    if (learner.length === 0) return undefined;
    const state = header.find('State', 'Status');
    const unfinished = /^(in progress|overdue|never submitted|not started)/i;
    return {
      learner,
      items,
      time: header.find('Started on', 'Started'),
      noMark: /^(requires grading|not yet graded)$/i,
      skip(row) {
        if (/^(overall|group) average$/i.test(row.text(0))) return 'summary row';
        return state >= 0 && unfinished.test(row.text(state)) ? 'unfinished attempt' : undefined;
      },
    };
  },

  // Every quiz has a "Q. 1", so among several files each names its own.
  prepare(book, header, { several }) {
    const quiz = basename(header.table.file).replace(/(\.\w+)+$/, '');
    const items = book.items.map((item) => ({ ...item, name: `${quiz} ${item.name}` }));
    return several ? { ...book, items } : book;
  },
});
