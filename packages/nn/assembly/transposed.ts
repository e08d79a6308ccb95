// Aᵀ · B for A and B of many rows, as in the gradient of a layer's weights. The rows are cut into
// slices with a result each (see src/kernels/slices.ts), and parts share the slices' columns.
import { multiply, ZEROS } from './multiply';
import { blockOfB, pack, panelBytes, stage } from './pack';
import { addScaled, copy, sumRows } from './rows';
import { entry, partStart } from './vector';

const DEPTH_BLOCK: usize = 192;
const COLUMN_BLOCK: usize = 512;
const STAGED_COLUMNS: usize = 32;

/** Rows that lie a power of two apart push each other out of the cache, so a few columns are copied first. */
function packBlockOfB(b: usize, bRow: usize, columns: usize, depth: usize): void {
  for (let column: usize = 0; column < columns; column += STAGED_COLUMNS) {
    const width = min(STAGED_COLUMNS, columns - column);
    for (let k: usize = 0; k < depth; k++)
      copy(stage + k * STAGED_COLUMNS * 4, b + k * bRow + column * 4, width);
    const panels = blockOfB + (column / 8) * panelBytes(depth, true);
    pack(stage, STAGED_COLUMNS * 4, 4, panels, width, depth, true);
  }
}

/**
 * A is `count` matrices side by side, whose addresses and columns alternate in the list `inputs`.
 * Slice s's result is at c + s · sliceBytes. With `summed`, B's column sums follow it as a last row.
 */
export function multiplyTransposed(
  part: usize,
  parts: usize,
  inputs: usize,
  count: usize,
  b: usize,
  c: usize,
  slices: usize,
  sliceBytes: usize,
  summed: bool,
  columns: usize,
  depth: usize,
  fixed: bool,
): void {
  const pitch = columns * 4;
  const panels = (columns + 7) / 8;
  const end = partStart(part + 1, parts, slices * panels);
  for (let panel = partStart(part, parts, slices * panels); panel < end; ) {
    const slice = panel / panels;
    const column = (panel % panels) * 8;
    const width = min(min(COLUMN_BLOCK, columns - column), (end - panel) * 8);
    const first = partStart(slice, slices, depth);
    const length = partStart(slice + 1, slices, depth) - first;
    const blocks = (length + DEPTH_BLOCK - 1) / DEPTH_BLOCK;
    for (let block: usize = 0; block < blocks; block++) {
      const k = first + partStart(block, blocks, length);
      const deep = first + partStart(block + 1, blocks, length) - k;
      const from = b + k * pitch + column * 4;
      if (fixed) packBlockOfB(from, pitch, width, deep);
      const right = fixed ? blockOfB : from;
      const rightStep = fixed ? 0 : pitch;
      let to = c + slice * sliceBytes + column * 4;
      for (let input: usize = 0; input < count; input++) {
        const rows = entry(inputs, 2 * input + 1);
        const a = entry(inputs, 2 * input) + k * rows * 4;
        const start = block === 0 ? ZEROS : to;
        multiply(
          a,
          4,
          rows * 4,
          right,
          start,
          pitch,
          to,
          pitch,
          rows,
          width,
          deep,
          fixed,
          rightStep,
        );
        to += rows * pitch;
      }
      if (summed) sumRows(block === 0 ? to : stage, width, from, pitch, deep);
      if (summed && block > 0) addScaled(to, stage, 1, width);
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
