// A recurrent cell over packed lanes (see src/kernels/lanes.ts). Each part runs whole groups of lanes.
// `gateCount` tells the cell: 4 is the LSTM, 3 the GRU. `hidden` is a multiple of 4, and `memoRow`
// and `stateRow` are the bytes of a row's memo and of a lane's state.
import { gruBackward, gruForward } from './gru';
import { lookupRow } from './lookup';
import { lstmBackward, lstmForward } from './lstm';
import { multiply, ZEROS } from './multiply';
import { addScaled, clear, copy } from './rows';
import { entry, partStart } from './vector';

/** Where a part begins. Groups differ in length, and each part gets about as many rows. */
function firstGroup(
  part: usize,
  parts: usize,
  groups: usize,
  groupSteps: usize,
  stepRows: usize,
): usize {
  const row = partStart(part, parts, entry(stepRows, entry(groupSteps, groups)));
  let group: usize = 0;
  while (entry(stepRows, entry(groupSteps, group)) < row) group++;
  return group;
}

/**
 * Takes `states` through every step. `after` and `resets` may be 0. Unless `table` is 0, each row's
 * gates are looked up in it, just before they are needed.
 */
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
  memoRow: usize,
  states: usize,
  stateRow: usize,
  before: usize,
  packed: usize,
  fixed: bool,
  after: usize,
  table: usize,
  starts: usize,
  indices: usize,
  weights: usize,
): void {
  const lstm = gateCount === 4;
  const size = hidden * 4;
  const width = gateCount * hidden;
  const end = firstGroup(part + 1, parts, groups, groupSteps, stepRows);
  for (let group = firstGroup(part, parts, groups, groupSteps, stepRows); group < end; group++) {
    const groupStates = states + group * groupLanes * stateRow;
    for (let step = entry(groupSteps, group); step < entry(groupSteps, group + 1); step++) {
      const first = entry(stepRows, step);
      const count = entry(stepRows, step + 1) - first;
      for (let row = first, state = groupStates; row < first + count; row++, state += stateRow) {
        if (resets !== 0 && entry(resets, row) !== 0) clear(state, stateRow / 4);
        copy(before + row * size, state, hidden);
        if (table !== 0)
          lookupRow(gates + row * width * 4, width, starts, indices, weights, row, table, width);
      }
      const to = (lstm ? gates : memos) + first * width * 4;
      const start = lstm ? to : ZEROS;
      multiply(
        groupStates,
        stateRow,
        4,
        packed,
        start,
        width * 4,
        to,
        width * 4,
        count,
        width,
        hidden,
        fixed,
      );
      for (let row = first, state = groupStates; row < first + count; row++, state += stateRow) {
        if (lstm) lstmForward(gates + row * width * 4, memos + row * memoRow, state, size);
        else gruForward(gates + row * width * 4, memos + row * memoRow, state, size);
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
  memoRow: usize,
  dStates: usize,
  stateRow: usize,
  before: usize,
  packed: usize,
  fixed: bool,
  dBefore: usize,
  dAfter: usize,
): void {
  const lstm = gateCount === 4;
  const size = hidden * 4;
  const width = gateCount * hidden;
  const end = firstGroup(part + 1, parts, groups, groupSteps, stepRows);
  for (let group = firstGroup(part, parts, groups, groupSteps, stepRows); group < end; group++) {
    const lanes = dStates + group * groupLanes * stateRow;
    clear(lanes, (groupLanes * stateRow) / 4);
    for (let step = entry(groupSteps, group + 1); step > entry(groupSteps, group); step--) {
      const first = entry(stepRows, step - 1);
      const count = entry(stepRows, step) - first;
      for (let row = first, dState = lanes; row < first + count; row++, dState += stateRow) {
        const memo = memos + row * memoRow;
        if (dAfter !== 0) addScaled(dState, dAfter + row * size, 1, hidden);
        if (lstm) lstmBackward(gates + row * width * 4, memo, dState, size);
        else gruBackward(gates + row * width * 4, memo, before + row * size, dState, size);
        if (dBefore !== 0) addScaled(dState, dBefore + row * size, 1, hidden);
      }
      const from = (lstm ? gates : memos) + first * width * 4;
      multiply(
        from,
        width * 4,
        4,
        packed,
        lanes,
        stateRow,
        lanes,
        stateRow,
        count,
        hidden,
        width,
        fixed,
      );
      for (let lane: usize = 0; resets !== 0 && lane < count; lane++) {
        if (entry(resets, first + lane) !== 0) clear(lanes + lane * stateRow, stateRow / 4);
      }
    }
  }
}
