// Vectors run past the end of a row, into the next row or the spare bytes after each array.

/** Adds the two low floats to two doubles. Sums of a million floats would lose the small ones. */
function addLow(to: u32, floats: v128): void {
  v128.store(to, f64x2.add(v128.load(to), f64x2.promote_low_f32x4(floats)));
}

/**
 * Multiplies each observation's chances by the row of `change` for its class, scales them to a sum
 * of 1, and adds them to the row of `expected` for its next class. A row of `chances` is filled up
 * with zeros to a multiple of four floats.
 */
export function reweigh(
  count: u32,
  outcomes: u32,
  chances: u32,
  classes: u32,
  change: u32,
  nextClasses: u32,
  expected: u32,
): void {
  const width: u32 = 4 * ((outcomes + 3) & ~3);
  for (let i: u32 = 0, own = chances; i < count; i++, own += width) {
    const from = change + 4 * outcomes * load<u32>(classes + 4 * i);
    const to = expected + 8 * outcomes * load<u32>(nextClasses + 4 * i);
    let total = f32x4.splat(0);
    for (let k: u32 = 0; k < width; k += 16) {
      total = f32x4.add(total, f32x4.mul(v128.load(own + k), v128.load(from + k)));
    }
    total = f32x4.add(total, v128.shuffle<f32>(total, total, 2, 3, 0, 1));
    total = f32x4.add(total, v128.shuffle<f32>(total, total, 1, 0, 3, 2));
    const scale = f32x4.div(f32x4.splat(1), total);
    for (let k: u32 = 0; k < width; k += 16) {
      const chance = f32x4.mul(f32x4.mul(v128.load(own + k), v128.load(from + k)), scale);
      v128.store(own + k, chance);
      inline.always(addLow(to + 2 * k, chance));
      if (k + 8 < 4 * outcomes)
        inline.always(addLow(to + 2 * k + 16, v128.shuffle<f32>(chance, chance, 2, 3, 2, 3)));
    }
  }
}

/**
 * The outcome on which `uniform` falls, where the odds are the product of some rows of doubles.
 * `rows` holds their addresses, and `odds` is room to work in.
 */
export function pick(rows: u32, count: u32, outcomes: u32, odds: u32, uniform: f64): u32 {
  for (let k: u32 = 0; k < 8 * outcomes; k += 32) {
    let low = f64x2.splat(1);
    let high = low;
    for (let f: u32 = 0; f < count; f++) {
      const row = load<u32>(rows + 4 * f) + k;
      low = f64x2.mul(low, v128.load(row));
      high = f64x2.mul(high, v128.load(row, 16));
    }
    v128.store(odds + k, low);
    v128.store(odds + k, high, 16);
  }
  let total: f64 = 0;
  for (let k: u32 = 0; k < outcomes; k++) total += load<f64>(odds + 8 * k);
  let left = uniform * total;
  for (let k = outcomes - 1; k > 0; k--) {
    left -= load<f64>(odds + 8 * k);
    if (left < 0) return k;
  }
  return 0;
}
