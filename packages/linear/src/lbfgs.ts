import type { Minimum } from './minimum.js';

/** Gives the value at `point`, and overwrites `gradient` with the gradient there. */
export type SmoothObjective = (point: Float64Array, gradient: Float64Array) => number;

export interface LbfgsOptions {
  /** It stops once two steps running each gain less than this, relative to 1 + |value|. */
  readonly tolerance?: number;
  readonly maxIterations?: number;
  /** A guess at the Hessian's diagonal, all above 0. It saves many steps where scales differ. */
  readonly curvature?: ArrayLike<number>;
}

/** A past step, the change of the gradient over it, and their product. */
interface Secant {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly product: number;
}

const MEMORY = 10;
const SUFFICIENT_DECREASE = 1e-4;
const SHORTEST_STEP = 1e-14;

/** Minimises a smooth function by limited-memory BFGS, with a backtracking line search. */
export function lbfgs(
  objective: SmoothObjective,
  start: ArrayLike<number>,
  { tolerance = 1e-10, maxIterations = 500, curvature }: LbfgsOptions = {},
): Minimum {
  const scale = Float64Array.from(start, (_, i) => 1 / (curvature?.[i] ?? 1));
  const history: Secant[] = [];
  let point = Float64Array.from(start);
  let gradient = new Float64Array(point.length);
  let value = objective(point, gradient);
  if (!Number.isFinite(value)) return { point, value, iterations: 0, converged: false };

  for (let iterations = 0, smallGains = 0; ; iterations++) {
    const direction = newtonStep(gradient, history, scale);
    const slope = dot(gradient, direction);
    const converged = smallGains === 2 || slope <= 0;
    if (converged || iterations >= maxIterations) return { point, value, iterations, converged };

    const next = new Float64Array(point.length);
    const nextGradient = new Float64Array(point.length);
    let length = history.length > 0 || curvature ? 1 : Math.min(1, 1 / Math.sqrt(slope));
    let nextValue: number;
    for (; ; length /= 2) {
      if (!(length > SHORTEST_STEP)) {
        return { point, value, iterations, converged: Number.isFinite(slope) };
      }
      next.set(point);
      addScaled(next, direction, -length);
      nextValue = objective(next, nextGradient);
      if (nextValue <= value - SUFFICIENT_DECREASE * length * slope) break;
    }

    const step = addScaled(next.slice(), point, -1);
    const change = addScaled(nextGradient.slice(), gradient, -1);
    const product = dot(step, change);
    // Where the function curves downwards, what was learnt of its curvature no longer holds.
    if (!(product > 0)) history.length = 0;
    else if (history.push({ step, change, product }) > MEMORY) history.shift();
    smallGains = value - nextValue <= tolerance * (1 + Math.abs(value)) ? smallGains + 1 : 0;
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
}

/** The estimated inverse Hessian times the gradient (the two-loop recursion). */
function newtonStep(gradient: Float64Array, history: Secant[], scale: Float64Array): Float64Array {
  const result = gradient.slice();
  const shares = new Float64Array(history.length);
  for (let k = history.length - 1; k >= 0; k--) {
    shares[k] = dot(history[k].step, result) / history[k].product;
    addScaled(result, history[k].change, -shares[k]);
  }
  const last = history.at(-1);
  let norm = 0;
  if (last) for (let i = 0; i < scale.length; i++) norm += scale[i] * last.change[i] ** 2;
  const gain = last ? last.product / norm : 1;
  for (let i = 0; i < scale.length; i++) result[i] *= gain * scale[i];
  history.forEach(({ step, change, product }, k) => {
    addScaled(result, step, shares[k] - dot(change, result) / product);
  });
  return result;
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

function addScaled(into: Float64Array, other: Float64Array, factor: number): Float64Array {
  for (let i = 0; i < into.length; i++) into[i] += factor * other[i];
  return into;
}
