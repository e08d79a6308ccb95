import type { Minimum } from './minimum.js';

export interface NelderMeadOptions {
  /** The first simplex's reach along each axis. The default is 5% of the start, or 0.05 near 0. */
  readonly step?: number | ArrayLike<number>;
  /** It stops once the corners' values differ by less than this, relative to 1 + |value|. */
  readonly tolerance?: number;
  readonly maxIterations?: number;
}

interface Corner {
  readonly point: Float64Array;
  readonly value: number;
}

/** Minimises without gradients. `objective` may return NaN or Infinity for a point that is ruled out. */
export function nelderMead(
  objective: (point: Float64Array) => number,
  start: ArrayLike<number>,
  { step, tolerance = 1e-10, maxIterations = 400 * start.length }: NelderMeadOptions = {},
): Minimum {
  const size = start.length;
  const corner = (point: Float64Array): Corner => {
    const value = objective(point);
    return { point, value: Number.isNaN(value) ? Infinity : value };
  };
  const between = (from: Float64Array, to: Float64Array, share: number) =>
    corner(from.map((x, i) => x + share * (to[i] - x)));
  const reach = (i: number) =>
    typeof step === 'number' ? step : (step?.[i] ?? 0.05 * Math.max(Math.abs(start[i]), 1));

  let simplex = Array.from({ length: size + 1 }, (_, axis) =>
    corner(Float64Array.from(start, (x, i) => (i === axis ? x + reach(i) : x))),
  );
  for (let iterations = 0; ; iterations++) {
    simplex.sort((a, b) => a.value - b.value);
    const [best, worst] = [simplex[0], simplex[size]];
    // Corners on either side of a minimum can be level by chance, so their middle must agree too.
    const level = ({ value }: Corner) =>
      Math.abs(value - best.value) <= tolerance * (1 + Math.abs(best.value));
    if (best.value === Infinity) return { ...best, iterations, converged: false };
    const converged = level(worst) && level(between(best.point, worst.point, 0.5));
    if (converged || iterations >= maxIterations) return { ...best, iterations, converged };

    const centre = new Float64Array(size);
    for (const { point } of simplex.slice(0, size)) {
      for (let i = 0; i < size; i++) centre[i] += point[i] / size;
    }
    const reflected = between(centre, worst.point, -1);
    if (reflected.value < best.value) {
      const expanded = between(centre, worst.point, -2);
      simplex[size] = expanded.value < reflected.value ? expanded : reflected;
    } else if (reflected.value < simplex[size - 1].value) {
      simplex[size] = reflected;
    } else {
      const better = reflected.value < worst.value ? reflected : worst;
      const contracted = between(centre, better.point, 0.5);
      if (contracted.value < better.value) simplex[size] = contracted;
      else
        simplex = [best, ...simplex.slice(1).map(({ point }) => between(best.point, point, 0.5))];
    }
  }
}
