import { allocate, bytesFor, freshValuesOf, type Matrix } from './memory.js';
import { MOVE_COST, runKernel } from './run.js';

/**
 * Fills `out` with a sum over many rows. They are cut into slices with a result each, so that a
 * thread reads only the rows that it wrote. The slices follow from the shapes alone, or the order
 * of the sum would depend on the threads.
 */
export function sumInSlices(
  out: Matrix,
  rows: number,
  run: (results: number, slices: number, sliceBytes: number) => void,
): Matrix {
  if (rows === 0) freshValuesOf(out).fill(0);
  const rowsPerResult = rows / Math.max(out.rows, 32);
  const slices = rowsPerResult >= 32 ? 4 : rowsPerResult >= 2 ? 2 : 1;
  const size = out.rows * out.columns;
  const sliceBytes = bytesFor(size);
  const results = slices > 1 ? allocate((slices * sliceBytes) / 4) : out.address;
  run(results, slices, sliceBytes);
  if (slices > 1)
    runKernel(
      'sumSlices',
      slices * size * MOVE_COST,
      out.address,
      results,
      sliceBytes,
      slices,
      size,
    );
  return out;
}
