import { type Lanes, packLanes, type Segments } from '@knowtrace/nn';
import type { View } from '../features/view.js';

/** Learners who have a visit in the view, with a row for each visit. Inactive steps have no row. */
export interface Batch {
  readonly view: View;
  readonly learners: Int32Array;
  readonly lanes: Lanes;
  /** The visit of each row, and the rows of each learner. */
  readonly visits: Int32Array;
  readonly rows: Segments;
}

export function batchOf(view: View, learners: Int32Array): Batch {
  const { visitOffsets } = view.cohort.observed;
  const lengths = learners.map((l) => view.visitCount(l));
  const lanes = packLanes(lengths);
  const starts = new Int32Array(learners.length + 1);
  for (let i = 0; i < learners.length; i++) starts[i + 1] = starts[i] + lengths[i];
  const indices = new Int32Array(lanes.lane.length);
  const visits = lanes.lane.map((lane, row) => {
    indices[starts[lane] + lanes.step[row]] = row;
    return visitOffsets[learners[lane]] + lanes.step[row];
  });
  return { view, learners, lanes, visits, rows: { starts, indices } };
}

/** Consecutive parts of at most `size`, all about as long. */
export function partsOf(values: Int32Array, size: number): Int32Array[] {
  const parts = Math.ceil(values.length / size);
  const start = (part: number) => Math.floor((part * values.length) / parts);
  return Array.from({ length: parts }, (_, part) => values.subarray(start(part), start(part + 1)));
}
