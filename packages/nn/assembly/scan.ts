// A recurrent cell over packed lanes (see src/ops/lanes.ts). Each part runs whole groups of lanes.
// `gateCount` tells the cell: 4 is the LSTM, 3 the GRU. `hidden` is a multiple of 4.
import { gruBackward, gruForward } from './gru';
import { lstmBackward, lstmForward } from './lstm';
import { multiply } from './multiply';
import { addScaled, clear, copy, entry, partStart } from './vector';

/** Takes `states` through every step. `after` and `resets` may be 0. */
export function scanForward(
  part: usize,
  parts: usize,
  groups: usize,
  groupLanes: usize,
  groupSteps: usize,
  stepRows: usize,
  resets: usize,
  gateCount: usize,
  hidden: usize,
  gates: usize,
  memos: usize,
  packed: usize,
  fixed: bool,
  states: usize,
  before: usize,
  after: usize,
): void {
  const lstm = gateCount === 4;
  const size = hidden * 4;
  const gateRow = gateCount * size;
  const memoRow = lstm ? 2 * size : gateRow;
  const stateRow = lstm ? 2 * size : size;
  for (
    let group = partStart(part, parts, groups);
    group < partStart(part + 1, parts, groups);
    group++
  ) {
    for (let step = entry(groupSteps, group); step < entry(groupSteps, group + 1); step++) {
      const first = entry(stepRows, step);
      const count = entry(stepRows, step + 1) - first;
      for (let lane: usize = 0; lane < count; lane++) {
        const state = states + (group * groupLanes + lane) * stateRow;
        if (resets !== 0 && entry(resets, first + lane) !== 0) clear(state, stateRow / 4);
        copy(before + (first + lane) * size, state, hidden);
      }
      const products = (lstm ? gates : memos) + first * gateRow;
      if (!lstm) clear(products, count * gateCount * hidden);
      multiply(
        before + first * size,
        size,
        4,
        packed,
        products,
        gateRow,
        count,
        gateCount * hidden,
        hidden,
        fixed,
      );
      for (let lane: usize = 0; lane < count; lane++) {
        const row = first + lane;
        const state = states + (group * groupLanes + lane) * stateRow;
        if (lstm) lstmForward(gates + row * gateRow, memos + row * memoRow, state, size);
        else gruForward(gates + row * gateRow, memos + row * memoRow, state, size);
        if (after !== 0) copy(after + row * size, state, hidden);
      }
    }
  }
}

/** `packed` is U transposed. One of `dBefore` and `dAfter` is 0. `dStates` is room to work in. */
export function scanBackward(
  part: usize,
  parts: usize,
  groups: usize,
  groupLanes: usize,
  groupSteps: usize,
  stepRows: usize,
  resets: usize,
  gateCount: usize,
  hidden: usize,
  gates: usize,
  memos: usize,
  packed: usize,
  fixed: bool,
  dStates: usize,
  before: usize,
  dBefore: usize,
  dAfter: usize,
): void {
  const lstm = gateCount === 4;
  const size = hidden * 4;
  const gateRow = gateCount * size;
  const memoRow = lstm ? 2 * size : gateRow;
  const stateRow = lstm ? 2 * size : size;
  for (
    let group = partStart(part, parts, groups);
    group < partStart(part + 1, parts, groups);
    group++
  ) {
    const groupStates = dStates + group * groupLanes * stateRow;
    clear(groupStates, (groupLanes * stateRow) / 4);
    for (let step = entry(groupSteps, group + 1); step > entry(groupSteps, group); step--) {
      const first = entry(stepRows, step - 1);
      const count = entry(stepRows, step) - first;
      for (let lane: usize = 0; lane < count; lane++) {
        const row = first + lane;
        const dState = groupStates + lane * stateRow;
        if (dAfter !== 0) addScaled(dState, dAfter + row * size, 1, hidden);
        if (lstm) lstmBackward(gates + row * gateRow, memos + row * memoRow, dState, size);
        else
          gruBackward(
            gates + row * gateRow,
            memos + row * memoRow,
            before + row * size,
            dState,
            size,
          );
        if (dBefore !== 0) addScaled(dState, dBefore + row * size, 1, hidden);
      }
      const dProducts = (lstm ? gates : memos) + first * gateRow;
      multiply(
        dProducts,
        gateRow,
        4,
        packed,
        groupStates,
        stateRow,
        count,
        hidden,
        gateCount * hidden,
        fixed,
      );
      for (let lane: usize = 0; lane < count; lane++) {
        if (resets !== 0 && entry(resets, first + lane) !== 0)
          clear(groupStates + lane * stateRow, stateRow / 4);
      }
    }
  }
}
