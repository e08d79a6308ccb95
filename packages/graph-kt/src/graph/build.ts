import { DEFAULT_PASS_MARK, type Log } from '@knowtrace/core';
import { UndirectedGraph } from 'graphology';
import type { AbstractGraph } from 'graphology-types';
import { type Features, NODE_FEATURES } from '../features/names.js';
import { measureVisits } from '../features/visits.js';
import { chooseSettings, type GivenSettings, type RiskSettings } from '../settings.js';
import { type Observed, observe, stepsReached } from '../window/observe.js';
import { planWindow, type WindowOptions } from '../window/plan.js';

/**
 * The graph of one step. A node with a `learner` attribute is that learner, and may carry the eight
 * features. Any other node is a hub, which links all learners next to it without a clique's edges.
 */
export type LearnerGraph = AbstractGraph;

/** For each step, its visits as pairs of learner and visit. */
export function visitsByStep(observed: Observed): [learner: number, visit: number][][] {
  const { learners, visitOffsets, visitStep } = observed;
  const steps = Array.from({ length: stepsReached(observed) }, (): [number, number][] => []);
  for (let l = 0; l < learners.length; l++) {
    for (let v = visitOffsets[l]; v < visitOffsets[l + 1]; v++) steps[visitStep[v]].push([l, v]);
  }
  return steps;
}

/** One at a time, as a graph takes far more memory than the links that are read from it. */
export function* buildGraphs(
  observed: Observed,
  features: Features,
  links: RiskSettings['links'],
): Generator<LearnerGraph> {
  const { learners, items, item, visitAnswers, window } = observed;
  const names = NODE_FEATURES.filter((name) => features[name]);
  const hubs = items.map((name) =>
    links === 'item' && name !== ''
      ? { key: `item:${name}`, label: name }
      : { key: `concept:${window.concept}`, label: window.concept },
  );
  for (const [step, visits] of visitsByStep(observed).entries()) {
    const graph = new UndirectedGraph();
    graph.replaceAttributes({ name: `${window.concept}, step ${step + 1}` });
    for (const [l, visit] of visits) {
      const attributes: Record<string, string | number> = { learner: learners[l] };
      for (const name of names) {
        if (!Number.isNaN(features[name][visit])) attributes[name] = features[name][visit];
      }
      const node = graph.addNode(`learner:${learners[l]}`, attributes);
      for (let a = visitAnswers[visit]; a < visitAnswers[visit + 1]; a++) {
        const { key, label } = hubs[item[a]];
        if (!graph.hasNode(key)) graph.addNode(key, { label });
        if (!graph.hasEdge(node, key)) graph.addEdgeWithKey(graph.size, node, key);
      }
    }
    yield graph;
  }
}

export interface GraphOptions extends WindowOptions, Pick<GivenSettings, 'links' | 'preset'> {
  readonly passMark?: number;
}

/** The graph of each step. A learner who answered nothing in a step is not in its graph. */
export function learnerGraphs(log: Log, options: GraphOptions): LearnerGraph[] {
  const observed = observe(log, planWindow(log, options, false));
  const features = measureVisits(observed, options.passMark ?? DEFAULT_PASS_MARK);
  return [...buildGraphs(observed, features, chooseSettings(options).links)];
}

/** A graph as GEXF, which Gephi opens. */
export async function toGexf(graph: LearnerGraph): Promise<string> {
  const { default: gexf } = await import('graphology-gexf');
  const labelled = graph.copy();
  labelled.updateEachNodeAttributes((_, node) => ({ label: node.learner, ...node }));
  return gexf.write(labelled);
}
