import { SYNTHETIC_PREFIX } from '@knowtrace/core';
import type { Table } from '../table/table.js';

/** How the headers begin of the commands' tables that name learners and hold no answers. */
const RESULTS = [
  'learner,position,item,grade,expected,p_pass',
  'learner,concept,answers,mastery,mastered',
  'learner,risk,flagged,reasons',
  'learner,rank,item,concept,title,link',
  'file,line,column,reason',
  'model,generator,real_ratio,synthetic_ratio',
  'concept,class,prior',
];
const ANSWERS = 'learner,item,concept,score,max_score';

/** What a table is, if it looks as one that Knowtrace wrote. */
export function outputKind({ head }: Table): 'results' | 'synthetic' | 'answers' | undefined {
  const [header, first] = head;
  if (!header) return undefined;
  const names = `${[0, 1, 2, 3, 4, 5].map((column) => header.text(column)).join()},`;
  if (RESULTS.some((start) => names.startsWith(`${start},`))) return 'results';
  if (!names.startsWith(`${ANSWERS},`)) return undefined;
  return first?.text(0).startsWith(SYNTHETIC_PREFIX) ? 'synthetic' : 'answers';
}
