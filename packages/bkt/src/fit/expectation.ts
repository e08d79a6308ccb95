import { logChance, NEARLY_NEVER, oddsFactor } from '../evidence.js';
import type { Chain } from './chain.js';

// The inner loops' constants are enums, because the bundler inlines those and no others.
enum Least {
  /** Keeps the chance of lacking mastery out of the denormal numbers, which are very slow. */
  lacking = 1e-200,
  divisor = 1e-300,
  product = 1e-100,
}

enum Most {
  product = 1e100,
  /** Nodes that up to this many sequences reach multiply their terms, and share a logarithm. */
  shared = 16,
}

/** A symbol's place in `given`. */
enum Given {
  factor,
  learn,
  forget,
}

/** A symbol's place in `counts`. */
enum Count {
  lacking,
  lackingNext,
  stayed,
  learnt,
}

/**
 * The E step of EM: forward and backward over the prefix tree.
 * Every rate is a share, so for each slot it gives the expected `hits` among `trials`.
 */
export class Expectation {
  readonly hits: Float64Array;
  readonly trials: Float64Array;
  /** For each node: P(lacking mastery), given the answers up to it. */
  private readonly nows: Float64Array;
  /** The same after the step of learning. */
  private readonly nexts: Float64Array;
  /** How many of the sequences that go on lack mastery then, given all their answers. */
  private readonly lackingNexts: Float64Array;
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
    this.nows = new Float64Array(tree.size);
    this.nexts = new Float64Array(tree.size);
    this.lackingNexts = new Float64Array(tree.size);
    this.given = new Float64Array(4 * steps.length);
    this.counts = new Float64Array(4 * steps.length);
    this.products = new Float64Array(Most.shared + 1);
    this.through = steps.map(() => 0);
    this.onward = steps.map(() => 0);
    for (let node = tree.rootCount; node < tree.size; node++) {
      this.through[tree.symbol[node]] += tree.through[node];
      this.onward[tree.symbol[node]] += tree.onward[node];
    }
  }

  /** Fills `hits` and `trials`, and gives the log-likelihood. */
  run(rates: ArrayLike<number>): number {
    const { chain, given, nexts, strength } = this;
    let ifAllMastered = 0;
    for (let s = 0; s < chain.steps.length; s++) {
      const { grade, learn, guess } = chain.steps[s];
      given[4 * s + Given.factor] = oddsFactor(grade, rates[guess], rates[guess + 1], strength);
      given[4 * s + Given.learn] = Math.max(rates[learn], NEARLY_NEVER);
      given[4 * s + Given.forget] = Math.min(
        Math.max(rates[learn + 1], Least.lacking),
        1 - NEARLY_NEVER,
      );
      ifAllMastered += this.through[s] * strength * logChance(grade, 1 - rates[guess + 1]);
    }
    for (let root = 0; root < chain.tree.rootCount; root++) {
      nexts[root] = 1 - rates[root];
    }
    const logLikelihood = ifAllMastered + this.forward();
    this.backward();
    this.collect();
    return logLikelihood;
  }

  /** Gives Σ ln(P(answer | earlier answers) / P(answer | mastery)). */
  private forward(): number {
    const { given, nows, nexts, products } = this;
    const { size, rootCount, parent, symbol, through } = this.chain.tree;
    let total = 0;
    products.fill(1);
    for (let node = rootCount; node < size; node++) {
      const s = symbol[node] << 2;
      const before = nexts[parent[node]];
      const lacking = before * given[s + Given.factor];
      const term = 1 - before + lacking;
      const now = lacking / term;
      nows[node] = now;
      nexts[node] = now * (1 - given[s + Given.learn]) + (1 - now) * given[s + Given.forget];

      const count = through[node];
      if (count > Most.shared) {
        total += count * Math.log(term);
        continue;
      }
      const product = products[count] * term;
      const inRange = product > Least.product && product < Most.product;
      products[count] = inRange ? product : 1;
      if (!inRange) total += count * Math.log(product);
    }
    for (let count = 1; count <= Most.shared; count++) {
      if (products[count] !== 1) total += count * Math.log(products[count]);
    }
    return total;
  }

  private backward(): void {
    const { given, nows, nexts, lackingNexts, counts } = this;
    const { size, rootCount, parent, symbol, through, onward } = this.chain.tree;
    counts.fill(0);
    lackingNexts.fill(0);
    for (let node = size - 1; node >= rootCount; node--) {
      const s = symbol[node] << 2;
      const now = nows[node];
      const next = nexts[node];
      const lackingNext = lackingNexts[node];
      const learn = given[s + Given.learn];
      // P(lacking now | the next state) does not depend on later answers. One division serves both.
      const scale = now / (next * (1 - next) + Least.divisor);
      const stayed = lackingNext * scale * (1 - next) * (1 - learn);
      const learnt = (onward[node] - lackingNext) * scale * next * learn;
      const lacking = stayed + learnt + (through[node] - onward[node]) * now;
      lackingNexts[parent[node]] += lacking;
      counts[s + Count.lacking] += lacking;
      counts[s + Count.lackingNext] += lackingNext;
      counts[s + Count.stayed] += stayed;
      counts[s + Count.learnt] += learnt;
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
      add(root, sequences - this.lackingNexts[root], sequences);
    }
    for (let s = 0; s < chain.steps.length; s++) {
      const { grade, learn, guess } = chain.steps[s];
      const lacking = strength * counts[4 * s + Count.lacking];
      const mastered = strength * this.through[s] - lacking;
      const stayed = counts[4 * s + Count.stayed];
      const learnt = counts[4 * s + Count.learnt];
      add(learn, learnt, stayed + learnt);
      add(learn + 1, counts[4 * s + Count.lackingNext] - stayed, this.onward[s] - stayed - learnt);
      add(guess, grade * lacking, lacking);
      add(guess + 1, (1 - grade) * mastered, mastered);
    }
  }
}
