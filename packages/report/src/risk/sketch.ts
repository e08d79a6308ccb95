import type { LearnerGraph, RankedLearner } from '@knowtrace/graph-kt';

export const [WIDTH, HEIGHT] = [460, 330];
/** The highest risks are numbered as in the list. */
export const NUMBERED = 10;
const MOST_HUBS = 8;
const MOST_LEARNERS = 50;
/** The least distance between two nodes. */
const ROOM = 19;

interface Point {
  readonly x: number;
  readonly y: number;
}

/** The part of a step's graph that fits on a page, laid out. */
export interface Sketch {
  readonly step: number;
  readonly active: number;
  readonly hubs: (Point & { readonly label: string })[];
  readonly learners: (Point & { readonly risk: number; readonly place: number })[];
  readonly edges: (Point & { readonly x2: number; readonly y2: number })[];
}

/** A hub's label lies on its outer side. */
export const labelHeight = ({ y }: Point) => y + (y < HEIGHT / 2 ? -16 : 16);

/** The free spot nearest to `wanted` on a sunflower spiral. It is then taken. */
function settle(wanted: Point, taken: Point[]): Point {
  for (let turn = 0; ; turn++) {
    const [radius, angle] = [5 * Math.sqrt(turn), 2.39996 * turn];
    const x = Math.round(wanted.x + radius * Math.cos(angle));
    const y = Math.round(wanted.y + radius * Math.sin(angle));
    const inside = Math.min(x, y, WIDTH - x, HEIGHT - y) >= ROOM / 2;
    if (inside && taken.every((other) => Math.hypot(other.x - x, other.y - y) >= ROOM)) {
      taken.push({ x, y });
      return { x, y };
    }
  }
}

/** The largest hubs, each followed by the one that shares most learners with it. */
function chainOfHubs(graph: LearnerGraph): string[] {
  const left = graph
    .filterNodes((_, { learner }) => learner === undefined)
    .sort((a, b) => graph.degree(b) - graph.degree(a))
    .slice(0, MOST_HUBS);
  const chain = left.splice(0, 1);
  while (left.length > 0) {
    const members = graph.neighbors(chain[chain.length - 1]);
    const shared = left.map(
      (hub) => members.filter((node) => graph.areNeighbors(node, hub)).length,
    );
    chain.push(...left.splice(shared.indexOf(Math.max(...shared)), 1));
  }
  return chain;
}

/** Hubs stand on an ellipse, and each learner amid their hubs. Learners are drawn evenly from the ranking. */
export function sketch(
  graph: LearnerGraph,
  step: number,
  ranked: readonly RankedLearner[],
): Sketch {
  const chain = chainOfHubs(graph);
  const spread = chain.length > 1 ? 0.36 : 0;
  const hubs = chain.map((key, i) => ({
    key,
    label: String(graph.getNodeAttribute(key, 'label') ?? key),
    x: Math.round(WIDTH * (0.5 - spread * Math.cos((2 * Math.PI * i) / chain.length))),
    y: Math.round(HEIGHT * (0.5 - spread * Math.sin((2 * Math.PI * i) / chain.length))),
  }));
  // Each hub keeps a strip free for its label.
  const taken = hubs.flatMap(({ x, y }) => [
    { x, y },
    ...[-36, -18, 0, 18, 36].map((shift) => ({ x: x + shift, y: labelHeight({ x, y }) })),
  ]);

  const nodeOf = new Map(graph.mapNodes((node, { learner }) => [learner, node]));
  nodeOf.delete(undefined);
  const linked = ranked.flatMap(({ learner, risk }, i) => {
    const node = nodeOf.get(learner);
    const own = node === undefined ? [] : hubs.filter(({ key }) => graph.areNeighbors(node, key));
    return own.length > 0 ? { risk, place: i + 1, own } : [];
  });
  const stride = Math.ceil(linked.length / MOST_LEARNERS);
  const edges: Sketch['edges'] = [];
  const learners = linked
    .filter(({ place }, i) => place <= NUMBERED || i % stride === 0)
    .map(({ risk, place, own }) => {
      // The pull of the middle keeps learners off the hubs' labels.
      const amid = (axis: 'x' | 'y', size: number) =>
        0.1 * size + (0.8 * own.reduce((total, hub) => total + hub[axis], 0)) / own.length;
      const spot = settle({ x: amid('x', WIDTH), y: amid('y', HEIGHT) }, taken);
      edges.push(...own.map(({ x, y }) => ({ ...spot, x2: x, y2: y })));
      return { ...spot, risk, place };
    });
  return { step, active: nodeOf.size, hubs, learners, edges };
}
