// Sparse rows times a table. Row r has the entries from starts[r] up to starts[r + 1], and each
// entry names a row of the table and a weight.
import { addScaled, clear, dot, entry, partStart } from './vector';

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
    clear(to, width);
    for (let e = entry(starts, row); e < entry(starts, row + 1); e++) {
      addScaled(
        to,
        table + entry(indices, e) * tableWidth * 4,
        scale * load<f32>(weights + e * 4),
        width,
      );
    }
  }
}

/**
 * table[index] = Σ scales[r] · weight · values[r]. A table one column wider than the values gets
 * Σ scales[r] · weight there. Each part owns some rows of the table.
 */
export function lookupGradient(
  part: usize,
  parts: usize,
  starts: usize,
  indices: usize,
  weights: usize,
  rows: usize,
  table: usize,
  tableWidth: usize,
  scales: usize,
  values: usize,
  width: usize,
  tableRows: usize,
): void {
  for (let index = part; index < tableRows; index += parts)
    clear(table + index * tableWidth * 4, tableWidth);
  for (let row: usize = 0; row < rows; row++) {
    const scale: f32 = scales === 0 ? 1 : load<f32>(scales + row * 4);
    for (let e = entry(starts, row); e < entry(starts, row + 1); e++) {
      const index = entry(indices, e);
      if (index % parts !== part) continue;
      const to = table + index * tableWidth * 4;
      const weight = scale * load<f32>(weights + e * 4);
      addScaled(to, values + row * width * 4, weight, width);
      if (tableWidth > width) store<f32>(to + width * 4, load<f32>(to + width * 4) + weight);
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
