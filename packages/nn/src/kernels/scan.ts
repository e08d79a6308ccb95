import { GROUP_LANES, type Lanes } from './lanes.js';
import { allocateMatrix, freshValuesOf, type Matrix, put, valuesOf } from './memory.js';
import { pack } from './products.js';
import { runKernel } from './run.js';

/** Widths, in multiples of the hidden size. The equations are in assembly/lstm.ts and gru.ts. */
export const CELLS = {
  lstm: { gates: 4, state: 2, memo: 2 },
  gru: { gates: 3, state: 1, memo: 3 },
};

export type Cell = keyof typeof CELLS;

/** The memory of one scan over packed lanes, and its two kernels (see assembly/scan.ts). */
export class ScanRun {
  readonly memos: Matrix;
  /** Each row's output before its input. */
  readonly before: Matrix;
  private readonly states: Matrix;
  private readonly layout: readonly number[];
  private readonly work: number;

  /** `gates` has a row for each row of the lanes. The kernels overwrite it, in the end with its gradient. */
  constructor(
    cell: Cell,
    private readonly lanes: Lanes,
    resets: Int32Array | undefined,
    gates: Matrix,
    private readonly weights: Matrix,
  ) {
    const widths = CELLS[cell];
    const hidden = weights.rows;
    const groups = lanes.groupSteps.length - 1;
    this.memos = allocateMatrix(gates.rows, widths.memo * hidden);
    this.before = allocateMatrix(gates.rows, hidden);
    this.states = allocateMatrix(groups * GROUP_LANES, widths.state * hidden);
    this.work = gates.rows * hidden * gates.columns;
    this.layout = [
      groups,
      GROUP_LANES,
      put(lanes.groupSteps),
      put(lanes.stepRows),
      resets ? put(resets) : 0,
      widths.gates,
      hidden,
      gates.address,
      this.memos.address,
      this.memos.columns * 4,
      this.states.address,
      this.states.columns * 4,
      this.before.address,
    ];
  }

  /** Sets each lane's state, or clears them all. */
  load(carried?: readonly Float32Array[]): void {
    const slots = freshValuesOf(this.states);
    const { order } = this.lanes;
    if (!carried) slots.fill(0);
    for (let slot = 0; carried && slot < order.length; slot++)
      slots.set(carried[order[slot]], slot * this.states.columns);
  }

  /** `lookup` has the addresses of a table and of its sparse rows, if the gates come from there. */
  forward(after?: Matrix, lookup: readonly number[] = [0, 0, 0, 0]): void {
    const { address, fixed } = pack(this.weights, this.before.rows);
    const outputs = after?.address ?? 0;
    runKernel('scanForward', this.work, ...this.layout, address, fixed, outputs, ...lookup);
  }

  /** Copies each lane's last state out. */
  save(carried: readonly Float32Array[]): void {
    const slots = valuesOf(this.states);
    const { order } = this.lanes;
    const width = this.states.columns;
    for (let slot = 0; slot < order.length; slot++)
      carried[order[slot]].set(slots.subarray(slot * width, (slot + 1) * width));
  }

  backward(dOutputs: Matrix, emitted: 'before' | 'after'): void {
    const { address, fixed } = pack(this.weights, this.before.rows, true);
    const given = emitted === 'before' ? [dOutputs.address, 0] : [0, dOutputs.address];
    runKernel('scanBackward', this.work, ...this.layout, address, fixed, ...given);
  }
}
