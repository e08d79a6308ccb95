import { basename } from 'node:path';
import type { Header } from '../table/header.js';
import type { Context } from './layout.js';
import { longLayout } from './long.js';

async function readQuestions(header: Header, { sideTable }: Context) {
  const questions = new Map<string, { answer: string; tags: string[] }>();
  const found = await sideTable(
    {
      name: /^questions\./i,
      folder: 'contents',
      columns: ['question_id', 'correct_answer', 'tags'],
    },
    ([id, answer, tags]) =>
      questions.set(id, { answer, tags: tags.split(';').filter((tag) => tag !== '-1') }),
  );
  if (!found)
    header.fail("EdNet's questions.csv is missing. Name it too, or put it beside this file.");
  return questions;
}

export const ednet = longLayout({
  name: 'ednet',
  title: 'EdNet KT1',
  signature: ['solving_id', 'question_id', 'user_answer'],
  companions: /^(questions|lectures|payments|coupons)\./i,
  columns: { item: ['question_id'], time: ['timestamp'], duration: ['elapsed_time'] },
  epochUnit: 1,
  durationUnit: 0.001,

  async derive(header, at, context) {
    const questions = await context.once('ednet questions', () => readQuestions(header, context));
    const given = header.require('user_answer');
    // People often join the files into one, with a column for the learner.
    const user = header.find('user_id');
    const [owner] = basename(header.table.file).split('.');
    return {
      learner: (row) => (user < 0 ? owner : row.text(user)),
      skip: (row) => (questions.has(row.text(at.item)) ? undefined : 'unknown question'),
      conceptsOfItem: (item) => questions.get(item)?.tags ?? [],
      score: (row) =>
        row.isEmpty(given)
          ? Number.NaN
          : Number(row.text(given) === questions.get(row.text(at.item))?.answer),
      origins: {
        learner: header.names[user] ?? "the file's name",
        concept: 'tags in questions.csv',
        score: 'user_answer, against correct_answer in questions.csv',
      },
    };
  },
});
