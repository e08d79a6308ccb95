import { fitLogistic, lbfgs, nelderMead, predictLogistic } from '@knowtrace/linear';
import { expect, test } from 'vitest';

const rosenbrock = ([x, y]) => 100 * (y - x * x) ** 2 + (1 - x) ** 2;
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test("both optimisers find the bottom of Rosenbrock's valley", () => {
  const withGradient = ([x, y], gradient) => {
    gradient.set([-400 * x * (y - x * x) - 2 * (1 - x), 200 * (y - x * x)]);
    return rosenbrock([x, y]);
  };
  for (const found of [nelderMead(rosenbrock, [-1.2, 1]), lbfgs(withGradient, [-1.2, 1])]) {
    expect(found.converged).toBe(true);
    expect([...found.point]).toEqual(near([1, 1], 3));
  }
});

test('Nelder-Mead keeps out of points that are ruled out, and admits failure', () => {
  const found = nelderMead(([x]) => x - Math.log(x), [5], { step: 20 });
  expect(found.point[0]).toBeCloseTo(1, 3);
  expect(nelderMead(() => Number.NaN, [1]).converged).toBe(false);
  expect(nelderMead(rosenbrock, [-1.2, 1], { maxIterations: 5 }).converged).toBe(false);
});

test('logistic regression equals scikit-learn on dense and on sparse rows', () => {
  const dense = { columns: 2, values: Float64Array.of(1, 0, 2, 1, 0, 3, -1, 1, 0, 0, 3, -2) };
  const sparse = {
    columns: 2,
    offsets: Int32Array.of(0, 1, 3, 4, 6, 6, 8),
    indices: Int32Array.of(0, 0, 1, 1, 0, 1, 0, 1),
    values: Float32Array.of(1, 2, 1, 3, -1, 1, 3, -2),
  };
  for (const rows of [dense, sparse]) {
    const options = { l2: 0.5, rowWeights: [1, 2, 1, 1, 1, 3] };
    const { weights, intercept } = fitLogistic(rows, [1, 1, 0, 0, 1, 0], options);
    expect([...weights, intercept]).toEqual(near([0.12740206, 0.39555779, -0.41764071], 4));
  }
});

test('soft targets are matched on average', () => {
  const rows = { columns: 1, values: Float64Array.of(0, 0, 1, 1) };
  const model = fitLogistic(rows, [0.1, 0.3, 0.6, 0.9], { l2: 0 });
  expect([...predictLogistic(model, rows)]).toEqual(near([0.2, 0.2, 0.75, 0.75], 4));
});

test('a value that is not a number is refused', () => {
  const rows = { columns: 1, values: Float64Array.of(Number.NaN, 1) };
  expect(() => fitLogistic(rows, [0, 1])).toThrow(/not finite/);
});
