import { basename } from 'node:path';
import { InputError } from '@knowtrace/core';
import { type Input, inputsAt } from './input/inputs.js';
import { withProgress } from './input/progress.js';
import type { Layout } from './layouts/layout.js';
import { explainUnrecognised, layoutsFor } from './layouts/recognise.js';
import { type Loaded, Loading } from './loading.js';
import type { LoadOptions } from './options.js';
import { openTables } from './table/open.js';
import type { Table } from './table/table.js';

interface Unread {
  readonly input: Input;
  readonly table: Table;
  /** Whether the user meant this very table, and not just a folder or a workbook that holds it. */
  readonly needed: boolean;
}

async function loadInputs(inputs: readonly Input[], options: LoadOptions): Promise<Loaded> {
  const layouts = layoutsFor(options);
  const loading = new Loading(options, inputs);
  const isCompanion = ({ file }: Input) =>
    [...loading.layouts].some(({ companions }) => companions?.test(basename(file)));

  async function readAll(listedLayouts: readonly Layout[]): Promise<Unread[]> {
    const unread: Unread[] = [];
    for (const input of inputs) {
      if (isCompanion(input)) continue;
      const read = new Set<string>();
      for await (const table of openTables(input, options)) {
        if (await loading.read(table, input.listed ? listedLayouts : layouts, input))
          read.add(table.file);
        else unread.push({ input, table, needed: read.has(table.file) });
      }
      const last = unread.at(-1);
      if (!input.listed && read.size === 0 && last) unread.push({ ...last, needed: true });
    }
    return unread.filter(({ input }) => !isCompanion(input));
  }

  // A roster in a folder looks like a gradebook, so guesses wait until nothing else was found.
  let unread = await readAll(layouts.filter(({ guessed }) => !guessed));
  if (loading.layouts.size === 0 && inputs.every(({ listed }) => listed))
    unread = await readAll(layouts);
  const fault = unread.find(({ needed }) => needed || loading.layouts.size === 0);
  if (fault) explainUnrecognised(fault.table, options);
  return loading.finish(unread.map(({ table }) => table.file));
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
