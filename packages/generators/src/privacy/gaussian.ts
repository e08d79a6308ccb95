import { systemRandom } from '@knowtrace/core';

/**
 * Exact draws from the discrete Gaussian, after Canonne, Kamath and Steinke (2020). Only whole
 * numbers are used, as the gaps between floating-point numbers can give noise away, and the bits
 * come from the system's secure source, so no seed exists.
 */

const secure = systemRandom();

/** Uniform from 0 up to `bound`, by rejection, which leaves no bias. */
function below(bound: bigint): bigint {
  for (;;) {
    let [value, span] = [0n, 1n];
    while (span < bound) {
      value = (value << 32n) | BigInt(secure.int(2 ** 32));
      span <<= 32n;
    }
    if (value < span - (span % bound)) return value % bound;
  }
}

/** True with chance exp(-top / bottom). */
function expCoin(top: bigint, bottom: bigint): boolean {
  let rest = top;
  for (; rest > bottom; rest -= bottom) if (!expCoin(1n, 1n)) return false;
  // For x ≤ 1, the first k at which a coin of chance x / k fails is odd with chance exp(-x).
  let k = 1n;
  while (below(bottom * k) < rest) k++;
  return k % 2n === 1n;
}

/** P(x) ∝ exp(-|x| / scale) */
function discreteLaplace(scale: bigint): bigint {
  for (;;) {
    let size = below(scale);
    if (!expCoin(size, scale)) continue;
    while (expCoin(1n, 1n)) size += scale;
    if (below(2n) === 0n) return size;
    if (size > 0n) return -size;
  }
}

/** P(x) ∝ exp(-x² / 2σ²) over the whole numbers, for a whole σ from 1 up. */
export function discreteGaussian(sigma: number): number {
  const scale = BigInt(sigma);
  for (;;) {
    // exp(-|x|/σ) × exp(-(|x| - σ)² / 2σ²) ∝ exp(-x² / 2σ²)
    const x = discreteLaplace(scale);
    const miss = (x < 0n ? -x : x) - scale;
    if (expCoin(miss * miss, 2n * scale * scale)) return Number(x);
  }
}
