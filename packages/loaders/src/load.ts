import { basename } from 'node:path';
import { InputError } from '@knowtrace/core';
import { type Input, inputsAt } from './input/inputs.js';
import { explainUnrecognised, layoutsFor } from './layouts/recognise.js';
import { type Loaded, Loading } from './loading.js';
import type { LoadOptions } from './options.js';
import { openTables } from './table/open.js';
import type { Table } from './table/table.js';

async function loadInputs(inputs: readonly Input[], options: LoadOptions): Promise<Loaded> {
  const layouts = layoutsFor(options);
  const loading = new Loading(options, inputs);
  const isCompanion = ({ file }: Input) =>
    [...loading.layouts].some(({ companions }) => companions?.test(basename(file)));

  const unread: { input: Input; table: Table; needed: boolean }[] = [];
  for (const input of inputs) {
    if (isCompanion(input)) continue;
    const others: Table[] = [];
    let read = false;
    for await (const table of openTables(input, options)) {
      if (await loading.read(table, layouts, input)) read = true;
      else others.push(table);
    }
    for (const table of others) unread.push({ input, table, needed: !read && !input.listed });
  }

  const skipped = unread.filter(({ input }) => !isCompanion(input));
  const fault = skipped.find(({ needed }) => needed || loading.layouts.size === 0);
  if (fault) explainUnrecognised(fault.table, options);
  return loading.finish(skipped.map(({ table }) => table.file));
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
    return await loadInputs(inputs.flat(), options);
  } finally {
    for (const close of closers) close();
  }
}
