import type { LoadOptions } from '../options.js';
import { type Header, nameKey } from '../table/header.js';
import type { Row } from '../table/row.js';
import { looksLikeNumber } from '../values/number-text.js';
import { isMissing } from '../values/words.js';
import { USUAL_COLUMNS } from './table.js';
import { learnerColumns, type WideItem, wideLayout } from './wide.js';

const LEARNER_NAMES = [
  ...USUAL_COLUMNS.learner,
  ...['ID', 'ID number', 'Email', 'Email address', 'Student name', 'Full name', 'Name'],
];
/** In a gradebook these may well name an item. */
const ITEM_TITLES = ['assessment', 'assignment', 'quiz', 'activity', 'exercise', 'task'];
/** Keys of columns that describe the learner or sum up the marks. */
const NO_ITEM = new RegExp(
  `^(${[
    'no|nr|row|index|unnamed\\d+|rank|age|sex|gender|year|term|class|group|section|cohort|school|phone',
    'notes?|comments?|remarks?|feedback|attendance|absences|(sis|class|group|school|course|section).*id',
    '(course|grand|overall|sub|category|quiz|quizzes|homework|assignments?|tests?|exams?|term|semester|final)?(total|sum|average|avg|mean|median)(score|points|marks|grade|real)?',
    'percent(age)?|overall|gpa|(final|current|overall|letter|course)(grade|score|mark|points)',
    'summe|gesamt(punkte|punktzahl|note)?|durchschnitt|mittelwert|klasse|somme|moyenne|classe|suma|promedio|totale|totaal|gemiddelde|总分|合计|合計|平均分?',
  ].join('|')})$`,
);
const NO_MARK = /^(ex|excused|exempt|abs|absent|missing|ungraded)$/i;
/** `Essay /20`, `Essay (20)`, `Essay [max 20]`, `Essay (20 points)`, `Essay out of 20`. */
const WITH_MAXIMUM =
  /^(.*\p{L}.*?) ?(?:[([]|(?=\/|out of|max))(\/|out of|max\.?:?|maximum:?)? ?(\d+(?:[.,]\d+)?) ?(pts?\.?|points?|marks?)?[)\]]?$/iu;

function itemOf(text: string, column: number, { maxScore }: LoadOptions): WideItem {
  const title = text.replace(/[（）［］／０-９]/g, (char) => char.normalize('NFKC'));
  if (/^.+\(%\)$/.test(title)) return { column, name: title.slice(0, -3).trim(), max: '100' };
  const [, name, before, max, after] = (title.length < 200 && WITH_MAXIMUM.exec(title)) || [];
  // A bare number in brackets, or a slash between digits, may be a year or a date instead.
  const doubtful = (!before && !after) || /\d\/\d+$/.test(title);
  if (!name || (doubtful && (maxScore || Number(max) > 1000))) return { column, name: title };
  return { column, name: name.replace(/[ ([]+$/, ''), max };
}

function itemsOf(header: Header, options: LoadOptions): WideItem[] {
  const { item, concept, ...others } = USUAL_COLUMNS;
  const named = [...LEARNER_NAMES, ...Object.values(others).flat(), ...(options.keep ?? [])];
  const taken = new Set(
    [...named, ...Object.values(options.map ?? {})].map((name) => header.find(name)),
  );
  const sample = header.sample();
  return header.names
    .map((title, column) => itemOf(title, column, options))
    .filter(({ column, name }) => {
      if (taken.has(column) || !header.keys[column] || NO_ITEM.test(nameKey(name))) return false;
      const cells = sample
        .map((row) => row.text(column))
        .filter((c) => !isMissing(c) && !NO_MARK.test(c));
      return cells.filter(looksLikeNumber).length * 2 >= cells.length;
    });
}

function isLongTable(
  header: Header,
  learner: readonly number[],
  { map = {} }: LoadOptions,
): boolean {
  const names = [...USUAL_COLUMNS.item, ...USUAL_COLUMNS.concept].filter(
    (n) => !ITEM_TITLES.includes(n),
  );
  if (header.find(...names) >= 0 || map.item || map.concept || map.score) return true;
  const ids = header
    .sample()
    .map((row) => learner.map((column) => row.text(column)).join(''))
    .filter(Boolean);
  return new Set(ids).size <= ids.length * 0.7;
}

export const gradebook = wideLayout({
  name: 'gradebook',
  title: 'A gradebook, with a row for each learner',
  guessed: true,

  locate(header, options, forced) {
    const learner = learnerColumns(header, options, LEARNER_NAMES);
    if (learner.length === 0 || (!forced && isLongTable(header, learner, options)))
      return undefined;
    const items = itemsOf(header, options);
    const marked = items.filter(({ column }) =>
      header.sample().some((row) => !row.isEmpty(column)),
    );
    if (marked.length < (forced ? 1 : 2)) return undefined;
    return { learner, items, time: header.find(...USUAL_COLUMNS.time), noMark: NO_MARK };
  },

  // A long table that is sorted by item also starts with one row for each learner.
  prepare(book, header, { options }) {
    const seen = new Set<string>();
    let rows = 0;
    const skip = (row: Row) => {
      seen.add(book.learner.map((column) => row.text(column)).join(''));
      if (++rows > 60 && seen.size < rows * 0.7) {
        header.fail(
          `Learners have several rows here. ${header.found()} Name two with --map item=COLUMN,score=COLUMN, or add --format gradebook if each is an item.`,
        );
      }
      return undefined;
    };
    return options.format ? book : { ...book, skip };
  },
});
