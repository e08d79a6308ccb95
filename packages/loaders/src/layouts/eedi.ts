import { basename } from 'node:path';
import { InputError } from '@knowtrace/core';
import { parseTime } from '../values/times.js';
import { quoted } from '../values/words.js';
import type { Context } from './layout.js';
import { longLayout } from './long.js';

const folder = 'metadata';
const ANSWER_IDS = 2 ** 26;

/** A question lists its whole path through the tree of subjects. Its concepts are the leaves. */
async function readConcepts({ sideTable }: Context, task: string) {
  const subjects = new Map<string, { name: string; parent: string }>();
  const uses = new Map<string, number>();
  await sideTable(
    { name: /^subject_metadata\./i, folder, columns: ['SubjectId', 'Name', 'ParentId'] },
    ([id, name, parent]) => {
      subjects.set(id, { name, parent: parent.replace(/\.0$/, '') });
      uses.set(name, (uses.get(name) ?? 0) + 1);
    },
  );
  const nameOf = (id: string) => {
    const name = subjects.get(id)?.name;
    return name && uses.get(name) === 1 ? name : `${name ?? 'Subject'} (${id})`;
  };

  const concepts = new Map<string, string[]>();
  const name = new RegExp(`^question_metadata_${task}`, 'i');
  await sideTable({ name, folder, columns: ['QuestionId', 'SubjectId'] }, ([question, list]) => {
    const ids = list.match(/\d+/g) ?? [];
    const parents = new Set(ids.map((id) => subjects.get(id)?.parent));
    concepts.set(question, ids.filter((id) => !parents.has(id)).map(nameOf));
  });
  return subjects.size > 0 && concepts.size > 0 ? concepts : undefined;
}

/** Times by answer id, 0 where there is none. Twenty million are too many for a `Map`. */
async function readTimes({ sideTable }: Context, task: string) {
  let times: Float64Array | undefined;
  const name = new RegExp(`^answer_metadata_${task}`, 'i');
  await sideTable({ name, folder, columns: ['AnswerId', 'DateAnswered'] }, ([id, date]) => {
    if (id === '' || date === '') return;
    if (!(Number.isInteger(+id) && +id >= 0 && +id < ANSWER_IDS)) {
      throw new InputError(`${quoted(id)} is not a whole number below ${ANSWER_IDS}.`);
    }
    times ??= new Float64Array(ANSWER_IDS);
    times[+id] = parseTime(date).value;
  });
  return times;
}

export const eedi = longLayout({
  name: 'eedi',
  title: 'Eedi',
  signature: ['QuestionId', 'UserId', 'AnswerId', 'IsCorrect'],
  companions: /^(question|subject|answer|student)_metadata/i,
  columns: {
    learner: ['UserId'],
    item: ['QuestionId'],
    score: ['IsCorrect'],
    time: ['DateAnswered'],
  },

  async derive(header, at, context) {
    const { notes } = context.collector;
    const [task = ''] = /task_\d_\d/.exec(basename(header.table.file)) ?? [];
    if (task && context.once('eedi task', () => task) !== task) {
      header.fail(
        "Eedi's tasks give the same ids to different learners. Name the files of one task.",
      );
    }
    const concepts = await context.once('eedi concepts', () => readConcepts(context, task));
    const times = await context.once('eedi times', () => readTimes(context, task));
    if (!concepts)
      notes.add('There are no concepts, as question_metadata or subject_metadata is missing.');
    if (!times && at.time < 0) {
      notes.add(
        'There are no times, as answer_metadata is missing. File order is used, and it is not known to be the order of answering.',
      );
    }
    const answer = header.require('AnswerId');
    return {
      conceptsOfItem: concepts && ((item) => concepts.get(item) ?? []),
      time: times && ((row) => times[Number.parseFloat(row.text(answer))] || Number.NaN),
      origins: {
        concept: concepts && 'the leaves of SubjectId in question_metadata',
        time: times && 'DateAnswered in answer_metadata',
      },
    };
  },
});
