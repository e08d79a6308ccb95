// A Kalman filter of six traits, in doubles. A belief is eight rows of six: the covariance, the
// mean, and room to work in. `loadings` points at one such row.

const TRAITS: u32 = 6;
const ROW: u32 = 8 * TRAITS;
const MEAN = TRAITS * ROW;
const GAIN = MEAN + ROW;

function dot(a: u32, b: u32): f64 {
  const first = f64x2.mul(v128.load(a), v128.load(b));
  const second = f64x2.mul(v128.load(a, 16), v128.load(b, 16));
  const sums = f64x2.add(f64x2.add(first, second), f64x2.mul(v128.load(a, 32), v128.load(b, 32)));
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/** One row += factor × another. */
function addScaled(to: u32, from: u32, factor: f64): void {
  const by = f64x2.splat(factor);
  v128.store(to, f64x2.add(v128.load(to), f64x2.mul(by, v128.load(from))));
  v128.store(to, f64x2.add(v128.load(to, 16), f64x2.mul(by, v128.load(from, 16))), 16);
  v128.store(to, f64x2.add(v128.load(to, 32), f64x2.mul(by, v128.load(from, 32))), 32);
}

/** Sets a belief to the standard normal. */
export function forget(belief: u32): void {
  for (let at: u32 = 0; at < GAIN; at += 16) v128.store(belief + at, f64x2.splat(0));
  for (let i: u32 = 0; i < TRAITS; i++) store<f64>(belief + i * (ROW + 8), 1);
}

export function forecast(belief: u32, loadings: u32): f64 {
  return inline.always(dot(belief + MEAN, loadings));
}

/** Takes in a surprise that is loadings · traits plus noise of this variance. */
export function learn(belief: u32, loadings: u32, noise: f64, surprise: f64): void {
  const gain = belief + GAIN;
  for (let at: u32 = 0; at < ROW; at += 16) v128.store(gain + at, f64x2.splat(0));
  for (let i: u32 = 0; i < TRAITS; i++) {
    inline.always(addScaled(gain, belief + i * ROW, load<f64>(loadings + 8 * i)));
  }
  const precision = 1 / (noise + inline.always(dot(gain, loadings)));
  const error = surprise - inline.always(forecast(belief, loadings));
  inline.always(addScaled(belief + MEAN, gain, error * precision));
  for (let i: u32 = 0; i < TRAITS; i++) {
    inline.always(addScaled(belief + i * ROW, gain, -load<f64>(gain + 8 * i) * precision));
  }
}

/**
 * The expectation step for one learner, whose visits lie from `start` up to `end`. A visit is three
 * doubles: its place in the norms, its weight and its mean surprise. Each place has seven rows in
 * `moments`, which gain the weighted traits × traits and traits × surprise.
 */
export function sumMoments(
  belief: u32,
  loadings: u32,
  noise: u32,
  moments: u32,
  start: u32,
  end: u32,
): void {
  forget(belief);
  for (let visit = start; visit < end; visit += 24) {
    const place = <u32>load<f64>(visit);
    const variance = load<f64>(noise + 8 * place) / load<f64>(visit, 8);
    learn(belief, loadings + place * ROW, variance, load<f64>(visit, 16));
  }
  const mean = belief + MEAN;
  for (let i: u32 = 0; i < TRAITS; i++) {
    inline.always(addScaled(belief + i * ROW, mean, load<f64>(mean + 8 * i)));
  }
  for (let visit = start; visit < end; visit += 24) {
    const own = moments + <u32>load<f64>(visit) * GAIN;
    const weight = load<f64>(visit, 8);
    for (let at: u32 = 0; at < MEAN; at += ROW) {
      inline.always(addScaled(own + at, belief + at, weight));
    }
    inline.always(addScaled(own + MEAN, mean, weight * load<f64>(visit, 16)));
  }
}
