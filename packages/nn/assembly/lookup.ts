// Sparse rows times a table. Row r has the entries from starts[r] up to starts[r + 1], and each
// entry names a row of the table and a weight.
import { addScaled, clear, copy, dot } from './rows';
import { entry, partStart } from './vector';

/** to = scale · Σ weight · table[index] for one row, over the first `width` columns. */
export function lookupRow(
  to: usize,
  width: usize,
  starts: usize,
  indices: usize,
  weights: usize,
  row: usize,
  table: usize,
  tableWidth: usize,
  scale: f32 = 1,
): void {
  const first = entry(starts, row);
  const end = entry(starts, row + 1);
  if (first === end) clear(to, width);
  for (let e = first; e < end; e++) {
    const from = table + entry(indices, e) * tableWidth * 4;
    const weight = scale * load<f32>(weights + e * 4);
    if (e === first) copy(to, from, width, weight);
    else addScaled(to, from, weight, width);
  }
}

/** out[r] = scales[r] · Σ weight · table[index], over the first `width` columns. Address 0 is no scale. */
export function lookup(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  weights: usize,
  rows: usize,
  table: usize,
  tableWidth: usize,
  scales: usize,
  out: usize,
  width: usize,
): void {
  const end = partStart(part + 1, parts, rows);
  for (let row = partStart(part, parts, rows); row < end; row++) {
    const to = out + row * width * 4;
    const scale: f32 = scales === 0 ? 1 : load<f32>(scales + row * 4);
    lookupRow(to, width, starts, indices, weights, row, table, tableWidth, scale);
  }
}

/**
 * table[index] = Σ scales[r] · weight · values[r]. A table one column wider than the values gets
 * Σ scales[r] · weight there. Each part owns some slices of the rows, and a table for each.
 */
export function lookupGradient(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  weights: usize,
  rows: usize,
  tables: usize,
  slices: usize,
  sliceBytes: usize,
  tableWidth: usize,
  scales: usize,
  values: usize,
  width: usize,
  tableRows: usize,
): void {
  const lastSlice = partStart(part + 1, parts, slices);
  for (let slice = partStart(part, parts, slices); slice < lastSlice; slice++) {
    const table = tables + slice * sliceBytes;
    clear(table, tableRows * tableWidth);
    const end = partStart(slice + 1, slices, rows);
    for (let row = partStart(slice, slices, rows); row < end; row++) {
      const scale: f32 = scales === 0 ? 1 : load<f32>(scales + row * 4);
      for (let e = entry(starts, row); e < entry(starts, row + 1); e++) {
        const to = table + entry(indices, e) * tableWidth * 4;
        const weight = scale * load<f32>(weights + e * 4);
        addScaled(to, values + row * width * 4, weight, width);
        if (tableWidth > width) store<f32>(to + width * 4, load<f32>(to + width * 4) + weight);
      }
    }
  }
}

/** out[r] = Σ weight · (values[r] · table[index] + bias), where the bias is the table's last column. */
export function score(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  weights: usize,
  rows: usize,
  table: usize,
  values: usize,
  width: usize,
  out: usize,
): void {
  const end = partStart(part + 1, parts, rows);
  for (let row = partStart(part, parts, rows); row < end; row++) {
    let total: f32 = 0;
    for (let e = entry(starts, row); e < entry(starts, row + 1); e++) {
      const from = table + entry(indices, e) * (width + 1) * 4;
      total +=
        load<f32>(weights + e * 4) *
        (dot(values + row * width * 4, from, width) + load<f32>(from + width * 4));
    }
    store<f32>(out + row * 4, total);
  }
}
