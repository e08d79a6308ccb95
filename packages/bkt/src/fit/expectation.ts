import { logChance, NEARLY_NEVER, oddsFactor } from '../evidence.js';
import type { Chain } from './chain.js';

/** Keeps the chance of lacking mastery out of the denormal numbers, which are very slow. */
const LEAST_LACKING = 1e-200;
const NEVER_ZERO = 1e-300;
const [SMALL, LARGE] = [1e-100, 1e100];
/** Nodes that up to this many sequences reach multiply their terms together, and share a logarithm. */
const SHARED_LOGS = 16;

// For each symbol: its rates in `given`, and its expected counts in `counts`.
const [FACTOR, LEARN, FORGET] = [0, 1, 2];
const [LACKING, LACKING_NEXT, STAYED, LEARNT] = [0, 1, 2, 3];
// For each node: P(lacking) given the answers up to it, the same after the step of learning, and
// how many of the sequences that go on are expected to lack mastery then, given all their answers.
const [NOW, NEXT, EXPECTED_NEXT] = [0, 1, 2];

/**
 * The E step of EM: forward and backward over the prefix tree.
 * Every rate is a share, so for each slot it gives the expected `hits` among `trials`.
 */
export class Expectation {
  readonly hits: Float64Array;
  readonly trials: Float64Array;
  private readonly nodes: Float64Array;
  private readonly given: Float64Array;
  private readonly counts: Float64Array;
  private readonly products: Float64Array;
  private readonly through: number[];
  private readonly onward: number[];

  constructor(
    private readonly chain: Chain,
    private readonly strength: number,
  ) {
    const { tree, steps, slots } = chain;
    this.hits = new Float64Array(slots.length);
    this.trials = new Float64Array(slots.length);
    this.nodes = new Float64Array(3 * tree.size);
    this.given = new Float64Array(4 * steps.length);
    this.counts = new Float64Array(4 * steps.length);
    this.products = new Float64Array(SHARED_LOGS + 1);
    this.through = steps.map(() => 0);
    this.onward = steps.map(() => 0);
    for (let node = tree.rootCount; node < tree.size; node++) {
      this.through[tree.symbol[node]] += tree.through[node];
      this.onward[tree.symbol[node]] += tree.onward[node];
    }
  }

  /** Fills `hits` and `trials`, and gives the log-likelihood. */
  run(rates: ArrayLike<number>): number {
    const { chain, given, nodes, strength } = this;
    let ifAllMastered = 0;
    for (let s = 0; s < chain.steps.length; s++) {
      const { grade, learn, guess } = chain.steps[s];
      given[4 * s + FACTOR] = oddsFactor(grade, rates[guess], rates[guess + 1], strength);
      given[4 * s + LEARN] = Math.max(rates[learn], NEARLY_NEVER);
      given[4 * s + FORGET] = Math.min(Math.max(rates[learn + 1], LEAST_LACKING), 1 - NEARLY_NEVER);
      ifAllMastered += this.through[s] * strength * logChance(grade, 1 - rates[guess + 1]);
    }
    for (let root = 0; root < chain.tree.rootCount; root++) {
      nodes[3 * root + NEXT] = 1 - rates[root];
      nodes[3 * root + EXPECTED_NEXT] = 0;
    }
    const logLikelihood = ifAllMastered + this.forward();
    this.backward();
    this.collect();
    return logLikelihood;
  }

  /** Gives Σ ln(P(answer | earlier answers) / P(answer | mastery)). */
  private forward(): number {
    const { given, nodes, products } = this;
    const { size, rootCount, parent, symbol, through } = this.chain.tree;
    let total = 0;
    products.fill(1);
    for (let node = rootCount; node < size; node++) {
      const s = 4 * symbol[node];
      const before = nodes[3 * parent[node] + NEXT];
      const lacking = before * given[s + FACTOR];
      const term = 1 - before + lacking;
      const now = lacking / term;
      nodes[3 * node + NOW] = now;
      nodes[3 * node + NEXT] = now * (1 - given[s + LEARN]) + (1 - now) * given[s + FORGET];
      nodes[3 * node + EXPECTED_NEXT] = 0;

      const count = through[node];
      if (count > SHARED_LOGS) {
        total += count * Math.log(term);
        continue;
      }
      const product = products[count] * term;
      const inRange = product > SMALL && product < LARGE;
      products[count] = inRange ? product : 1;
      if (!inRange) total += count * Math.log(product);
    }
    for (let count = 1; count <= SHARED_LOGS; count++) {
      if (products[count] !== 1) total += count * Math.log(products[count]);
    }
    return total;
  }

  private backward(): void {
    const { given, nodes, counts } = this;
    const { size, rootCount, parent, symbol, through, onward } = this.chain.tree;
    counts.fill(0);
    for (let node = size - 1; node >= rootCount; node--) {
      const s = 4 * symbol[node];
      const now = nodes[3 * node + NOW];
      const next = nodes[3 * node + NEXT];
      const lackingNext = nodes[3 * node + EXPECTED_NEXT];
      const learn = given[s + LEARN];
      // P(lacking now | the next state) does not depend on later answers. One division serves both.
      const scale = now / (next * (1 - next) + NEVER_ZERO);
      const stayed = lackingNext * scale * (1 - next) * (1 - learn);
      const learnt = (onward[node] - lackingNext) * scale * next * learn;
      const lacking = stayed + learnt + (through[node] - onward[node]) * now;
      nodes[3 * parent[node] + EXPECTED_NEXT] += lacking;
      counts[s + LACKING] += lacking;
      counts[s + LACKING_NEXT] += lackingNext;
      counts[s + STAYED] += stayed;
      counts[s + LEARNT] += learnt;
    }
  }

  private collect(): void {
    const { chain, counts, hits, trials, strength } = this;
    const add = (slot: number, hit: number, tried: number) => {
      hits[slot] += hit;
      trials[slot] += tried;
    };
    hits.fill(0);
    trials.fill(0);
    for (let root = 0; root < chain.tree.rootCount; root++) {
      const sequences = chain.tree.through[root];
      add(root, sequences - this.nodes[3 * root + EXPECTED_NEXT], sequences);
    }
    for (let s = 0; s < chain.steps.length; s++) {
      const { grade, learn, guess } = chain.steps[s];
      const lacking = strength * counts[4 * s + LACKING];
      const mastered = strength * this.through[s] - lacking;
      const stayed = counts[4 * s + STAYED];
      const learnt = counts[4 * s + LEARNT];
      add(learn, learnt, stayed + learnt);
      add(learn + 1, counts[4 * s + LACKING_NEXT] - stayed, this.onward[s] - stayed - learnt);
      add(guess, grade * lacking, lacking);
      add(guess + 1, (1 - grade) * mastered, mastered);
    }
  }
}
