import { buildGraphs, type LearnerGraph } from '../graph/build.js';
import { type Links, readGraphs } from '../graph/links.js';
import { NeighbourSampler } from '../graph/sample.js';
import { walkContext } from '../graph/walk.js';
import type { RiskSettings } from '../settings.js';
import { type Observed, visitEnds } from '../window/observe.js';
import type { Features } from './names.js';
import { type ItemNorm, Peers } from './peers.js';
import { summarise } from './summary.js';
import { measureVisits, visitMeans } from './visits.js';

export interface CohortOptions extends Pick<RiskSettings, 'links' | 'hops'> {
  readonly passMark: number;
  readonly graphs?: Iterable<LearnerGraph>;
  readonly norms?: readonly ItemNorm[];
}

/** What is known at the end of some step. */
export interface Snapshot {
  /** For each learner, where their visits so far end. */
  readonly ends: Int32Array;
  /** Features of each visit, its walk, and each learner. */
  readonly visits: Features;
  readonly walks: Features;
  readonly summary: Features;
}

/** The observed learners with their graphs read. */
export class Cohort {
  readonly links: Links;
  readonly sampler: NeighbourSampler;
  readonly peers: Peers;
  /** The features of each visit that no later step changes. */
  readonly measured: Features;
  private readonly walks: Features;
  private readonly norms: Map<string, ItemNorm>;

  constructor(
    readonly observed: Observed,
    private readonly options: CohortOptions,
  ) {
    this.measured = measureVisits(observed, options.passMark);
    const graphs = options.graphs ?? buildGraphs(observed, this.measured, options.links);
    this.links = readGraphs(observed, graphs, this.measured);
    this.sampler = new NeighbourSampler(this.links);
    this.walks = walkContext(observed, this.links, this.measured, options.hops);
    this.peers = new Peers(observed);
    this.norms = new Map(options.norms?.map((norm) => [norm.item, norm]));
  }

  /** Whether no visit has a value of this feature. */
  lacks(name: string): boolean {
    return this.measured[name]?.every(Number.isNaN) ?? true;
  }

  /** The features as they stood after the first `cut` steps. */
  snapshot(cut: number): Snapshot {
    const { observed, peers, walks } = this;
    const compared = { standing: peers.standing(cut, this.norms), ...peers.timing(cut) };
    const visits = { ...this.measured };
    for (const [name, values] of Object.entries(compared)) {
      visits[name] = visitMeans(observed, values);
    }
    const summary = summarise(observed, cut, this.options.passMark, compared);
    return { ends: visitEnds(observed, cut), visits, walks, summary };
  }
}
