import { InputError, isInputError } from '@knowtrace/core';
import { copiesAmong } from './folder/copies.js';
import { readInputs } from './folder/read-inputs.js';
import { type Input, inputsAt } from './input/inputs.js';
import { withProgress } from './input/progress.js';
import type { Loaded } from './loading.js';
import type { DroppedRow, LoadOptions } from './options.js';

const passedOver = (inputs: readonly Input[], why: string) =>
  inputs.map(({ file }) => `Passed over ${file}, as it ${why}. Name it to read it.`);

async function logOf(inputs: readonly Input[], options: LoadOptions) {
  try {
    return (await readInputs(inputs, { ...options, onDrop: undefined })).loading.finish().log;
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
}

/** Outputs that were written into a folder of data are left out, so that its answers stay the same. */
async function loadInputs(inputs: readonly Input[], options: LoadOptions): Promise<Loaded> {
  const { onDrop } = options;
  // A pipe cannot be read a second time.
  const mayHoldCopies = inputs.length > 1 && inputs.every(({ path, listedIn }) => path ?? listedIn);
  // Dropped rows are held back while they may turn out to lie in a copy.
  const held: DroppedRow[] = [];
  const holding =
    mayHoldCopies && onDrop ? { ...options, onDrop: (row: DroppedRow) => held.push(row) } : options;
  let reading = await readInputs(inputs, holding);
  let copies: Input[] = [];
  if (mayHoldCopies && reading.written.length > 0 && reading.loading.hasSharedLearners) {
    copies = await copiesAmong(reading.written, inputs, (some) => logOf(some, options));
  }
  if (copies.length > 0) {
    held.length = 0;
    reading = await readInputs(
      inputs.filter((input) => !copies.includes(input)),
      holding,
    );
  }
  const loaded = reading.loading.finish(reading.skipped, [
    ...passedOver(reading.synthetic, 'is synthetic and its folder holds other answers'),
    ...passedOver(copies, 'only repeats answers of other files'),
  ]);
  for (const row of held) onDrop?.(row);
  return loaded;
}

/** Reads files, folders and archives into one log. The path `-` is standard input. */
export async function loadLog(
  paths: string | readonly string[],
  options: LoadOptions = {},
): Promise<Loaded> {
  const closers: (() => void)[] = [];
  try {
    const inputs: Input[][] = [];
    for (const path of new Set([paths].flat())) {
      inputs.push(await inputsAt(path, (close) => closers.push(close)));
    }
    if (inputs.length === 0) throw new InputError('Name at least one file to load.');
    const { onProgress } = options;
    const all = onProgress ? withProgress(inputs.flat(), onProgress) : inputs.flat();
    return await loadInputs(all, options);
  } finally {
    for (const close of closers) close();
  }
}
