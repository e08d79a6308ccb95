import { InputError } from '@knowtrace/core';
import type { Segments } from '@knowtrace/nn';
import { type Features, NODE_FEATURES } from '../features/names.js';
import type { Observed } from '../window/observe.js';
import { type LearnerGraph, visitsByStep } from './build.js';

/**
 * The graphs of all steps in arrays. A visit's neighbours are the other members of its groups.
 * A group is a hub's learners, or one learner with those whom an edge joins to them directly.
 */
export interface Links {
  /** For each visit its groups, and for each group its visits. */
  readonly groups: Segments;
  readonly members: Segments;
}

/** Reads the links, and writes the features that the nodes carry into `features`. */
export function readGraphs(
  observed: Observed,
  graphs: Iterable<LearnerGraph>,
  features: Features,
): Links {
  const steps = visitsByStep(observed);
  const visits = observed.visitStep.length;
  const [starts, members]: number[][] = [[0], []];
  /** For each member, the group if it is one of that visit's own, or -1. */
  const joins: number[] = [];
  const addGroup = (group: readonly number[], owner?: number) => {
    if (group.length < 2) return;
    for (const visit of group.toSorted((a, b) => a - b)) {
      members.push(visit);
      joins.push(owner === undefined || owner === visit ? starts.length - 1 : -1);
    }
    starts.push(members.length);
  };

  let [step, found] = [0, 0];
  for (const graph of graphs) {
    if (step === steps.length) break;
    const active = new Map(steps[step++].map(([l, visit]) => [observed.learners[l], visit]));
    const visitOf = new Map<string, number>();
    graph.forEachNode((node, attributes) => {
      const visit = active.get(attributes.learner);
      if (visit === undefined) return;
      visitOf.set(node, visit);
      for (const name of NODE_FEATURES) {
        if (!Number.isFinite(attributes[name])) continue;
        features[name] ??= new Float32Array(visits).fill(Number.NaN);
        features[name][visit] = attributes[name];
      }
    });
    found += visitOf.size;
    graph.forEachNode((node, { learner }) => {
      const own = visitOf.get(node);
      if (learner !== undefined && own === undefined) return;
      const group = own === undefined ? [] : [own];
      graph.forEachNeighbor(node, (other) => {
        const visit = visitOf.get(other);
        if (visit !== undefined && visit !== own) group.push(visit);
      });
      addGroup(group, own);
    });
  }
  if (step < steps.length) {
    throw new InputError(`Give a graph for each of the ${steps.length} steps, not ${step}.`);
  }
  if (found === 0 && visits > 0) {
    throw new InputError('No node of the graphs has a learner\'s id in its "learner" attribute.');
  }
  return {
    groups: byVisit(visits, members, joins),
    members: { starts: new Int32Array(starts), indices: new Int32Array(members) },
  };
}

function byVisit(visits: number, members: readonly number[], joins: readonly number[]): Segments {
  const starts = new Int32Array(visits + 1);
  members.forEach((visit, i) => {
    if (joins[i] >= 0) starts[visit + 1]++;
  });
  for (let visit = 0; visit < visits; visit++) starts[visit + 1] += starts[visit];
  const [indices, next] = [new Int32Array(starts[visits]), starts.slice()];
  members.forEach((visit, i) => {
    if (joins[i] >= 0) indices[next[visit]++] = joins[i];
  });
  return { starts, indices };
}
