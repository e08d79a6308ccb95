import { mapValues } from '@knowtrace/core';
import type { Features } from '../features/names.js';
import type { Observed } from '../window/observe.js';
import type { Links } from './links.js';

/** c, the chance that a walk goes on and does not restart. The papers give none; this is PageRank's. */
const GO_ON = 0.85;

/** P · values, where a walk picks one of a visit's groups and then another member. NaN without neighbours. */
export function neighbourMeans({ groups, members }: Links, values: Float32Array): Float32Array {
  const totals = new Float64Array(members.starts.length - 1).map((_, group) => {
    let total = 0;
    for (let i = members.starts[group]; i < members.starts[group + 1]; i++) {
      total += values[members.indices[i]] || 0;
    }
    return total;
  });
  return values.map((own, visit) => {
    let total = 0;
    for (let i = groups.starts[visit]; i < groups.starts[visit + 1]; i++) {
      const group = groups.indices[i];
      total += (totals[group] - own) / (members.starts[group + 1] - members.starts[group] - 1);
    }
    return total / (groups.starts[visit + 1] - groups.starts[visit]);
  });
}

/**
 * (p₁ + … + p_K) · z for each visit, where p_k = c · p_(k-1) · P + (1 - c) · p₀. The walk is linear,
 * so y_k = p_k · z obeys y_k = c · P · y_(k-1) + (1 - c) · z, and no N × N matrix is needed.
 */
function walk(links: Links, column: Float32Array, hops: number): Float32Array {
  const context = new Float32Array(column.length);
  let reached = column;
  for (let hop = 0; hop < hops; hop++) {
    reached = neighbourMeans(links, reached).map((y, v) => GO_ON * y + (1 - GO_ON) * column[v]);
    for (let visit = 0; visit < context.length; visit++) context[visit] += reached[visit];
  }
  return context;
}

/** The topology context. Its columns depend neither on ids nor on the cohort's size, so they carry over. */
export function walkContext(observed: Observed, links: Links, own: Features, hops: number) {
  const { groups, members } = links;
  const count = (visit: number) => groups.starts[visit + 1] - groups.starts[visit];
  const reach = own.grade.map((_, visit) => {
    let others = 0;
    for (let i = groups.starts[visit]; i < groups.starts[visit + 1]; i++) {
      others += members.starts[groups.indices[i] + 1] - members.starts[groups.indices[i]] - 1;
    }
    return others / count(visit) / (observed.learners.length - 1);
  });
  const columns = {
    reach,
    groups: own.grade.map((_, visit) => Math.log1p(count(visit))),
    walkGrade: own.grade,
    walkAnswers: own.answers.map(Math.log1p),
  };
  return mapValues(columns, (column: Float32Array) => walk(links, column, hops));
}
