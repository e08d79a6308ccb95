import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Draws from a source of uniform numbers in [0, 1). */
export class Random {
  private spareNormal: number | undefined;

  constructor(readonly uniform: () => number) {}

  /** A whole number in [0, bound). */
  int(bound: number): number {
    return Math.floor(this.uniform() * bound);
  }

  /** A standard normal draw (Box and Muller's transform, which yields two at a time). */
  normal(): number {
    const spare = this.spareNormal;
    if (spare !== undefined) {
      this.spareNormal = undefined;
      return spare;
    }
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    const angle = 2 * Math.PI * this.uniform();
    this.spareNormal = radius * Math.sin(angle);
    return radius * Math.cos(angle);
  }

  /** The numbers 0 … length - 1 in random order. */
  permutation(length: number): Int32Array {
    const order = new Int32Array(length);
    for (let i = 0; i < length; i++) {
      const j = this.int(i + 1);
      order[i] = order[j];
      order[j] = i;
    }
    return order;
  }
}

/** A repeatable stream. Streams of one seed with different numbers are independent. */
export function seededRandom(seed: number, stream = 0): Random {
  // Small seeds start xoroshiro in nearly the same state; a jump spreads them.
  const generator = xoroshiro128plus(seed ^ Math.imul(stream, 0x9e3779b1));
  generator.jump();
  return new Random(() => uniformFloat64(generator));
}

/** The system's secure source. It has no seed, so nobody can replay it. */
export function systemRandom(): Random {
  const words = new Uint32Array(16_384);
  let next = words.length;
  return new Random(() => {
    if (next === words.length) {
      crypto.getRandomValues(words);
      next = 0;
    }
    return ((words[next++] >>> 5) * 2 ** 26 + (words[next++] >>> 6)) / 2 ** 53;
  });
}
