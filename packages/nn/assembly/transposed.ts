// Aᵀ · B for A and B of many rows, as in the gradient of a layer's weights. The rows are cut into
// slices, each with a result of its own, so that narrow products spread over threads too.
import { blockOfB, multiply, pack, ZEROS } from './multiply';
import { addScaled, sumRows } from './rows';
import { partStart } from './vector';

const DEPTH_BLOCK: usize = 192;
const COLUMN_BLOCK: usize = 128;

/** Slice s's result is at c + s · sliceBytes. With `summed`, B's column sums follow it as a last row. */
export function multiplyTransposed(
  part: usize,
  parts: usize,
  a: usize,
  b: usize,
  c: usize,
  slices: usize,
  sliceBytes: usize,
  summed: bool,
  rows: usize,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  const panels = (columns + 7) / 8;
  const end = partStart(part + 1, parts, slices * panels);
  for (let panel = partStart(part, parts, slices * panels); panel < end; ) {
    const slice = panel / panels;
    const column = (panel % panels) * 8;
    const width = min(min(COLUMN_BLOCK, columns - column), (end - panel) * 8);
    const to = c + slice * sliceBytes + column * 4;
    const sums = to + rows * columns * 4;
    const first = partStart(slice, slices, depth);
    const length = partStart(slice + 1, slices, depth) - first;
    const blocks = (length + DEPTH_BLOCK - 1) / DEPTH_BLOCK;
    for (let block: usize = 0; block < blocks; block++) {
      const k = first + partStart(block, blocks, length);
      const count = first + partStart(block + 1, blocks, length) - k;
      const from = b + (k * columns + column) * 4;
      if (summed) sumRows(block === 0 ? sums : blockOfB, width, from, columns * 4, count);
      if (summed && block > 0) addScaled(sums, blockOfB, 1, width);
      if (fixed) pack(from, columns * 4, 4, blockOfB, width, count, true);
      multiply(
        a + k * rows * 4,
        4,
        rows * 4,
        fixed ? blockOfB : from,
        block === 0 ? ZEROS : to,
        columns * 4,
        to,
        columns * 4,
        rows,
        width,
        count,
        fixed,
        fixed ? 0 : columns * 4,
      );
    }
    panel += (width + 7) / 8;
  }
}

/** to = the sum of so many slices of `size` floats, which lie `apart` bytes from each other. */
export function sumSlices(
  part: usize,
  parts: usize,
  to: usize,
  from: usize,
  apart: usize,
  slices: usize,
  size: usize,
): void {
  const first = partStart(part, parts, size, 16);
  const count = partStart(part + 1, parts, size, 16) - first;
  sumRows(to + first * 4, count, from + first * 4, apart, slices);
}
