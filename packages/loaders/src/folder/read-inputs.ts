import { basename } from 'node:path';
import { InputError } from '@knowtrace/core';
import type { Input } from '../input/inputs.js';
import type { Layout } from '../layouts/layout.js';
import { explainUnrecognised, layoutsFor } from '../layouts/recognise.js';
import { Loading } from '../loading.js';
import type { LoadOptions } from '../options.js';
import { openTables } from '../table/open.js';
import type { Table } from '../table/table.js';
import { outputKind } from './outputs.js';

interface Unread {
  readonly input: Input;
  readonly table: Table;
  /** Whether the user meant this very table, and not just a folder or a workbook that holds it. */
  readonly needed: boolean;
}

export interface Reading {
  readonly loading: Loading;
  /** Tables without answers. */
  readonly skipped: string[];
  /** Synthetic tables that lie in a folder with other answers, and were not read. */
  readonly synthetic: Input[];
  /** Tables of answers that were read from a folder, and that Knowtrace may have written. */
  readonly written: Input[];
}

/** Reads each file that was named, and those in a folder or an archive that hold its answers. */
export async function readInputs(inputs: readonly Input[], options: LoadOptions): Promise<Reading> {
  const layouts = layoutsFor(options);
  const loading = new Loading(options, inputs);
  const isCompanion = ({ file }: Input) =>
    [...loading.layouts].some(({ companions }) => companions?.test(basename(file)));
  const synthetic = new Set<Input>();
  const written: Input[] = [];
  const foldersRead = new Set<string | undefined>();

  async function readAll(
    some: readonly Input[],
    listedLayouts: readonly Layout[],
    takeSynthetic = false,
  ) {
    const unread: Unread[] = [];
    for (const input of some) {
      if (isCompanion(input)) continue;
      const named = input.listedIn === undefined;
      const read = new Set<string>();
      for await (const table of openTables(input, options)) {
        const kind = named || read.size > 0 ? undefined : outputKind(table);
        if (kind === 'synthetic' && !takeSynthetic) {
          synthetic.add(input);
          break;
        }
        if (
          kind !== 'results' &&
          (await loading.read(table, named ? layouts : listedLayouts, input))
        ) {
          read.add(table.file);
          foldersRead.add(input.listedIn);
          if (kind === 'answers') written.push(input);
        } else unread.push({ input, table, needed: read.has(table.file) });
      }
      const last = unread.at(-1);
      if (named && read.size === 0 && last) unread.push({ ...last, needed: true });
    }
    return unread.filter(({ input }) => !isCompanion(input));
  }

  // A roster in a folder looks like a gradebook, so guesses wait until nothing else was found.
  let unread = await readAll(
    inputs,
    layouts.filter(({ guessed }) => !guessed),
  );
  if (loading.layouts.size === 0 && inputs.every(({ listedIn }) => listedIn !== undefined)) {
    unread = await readAll(inputs, layouts);
  }
  const alone = [...synthetic].filter(({ listedIn }) => !foldersRead.has(listedIn));
  for (const input of alone) synthetic.delete(input);
  unread = unread.concat(await readAll(alone, layouts, true));

  const faults = unread.filter(({ needed }) => needed || loading.layouts.size === 0);
  const fault = faults.find(({ needed, table }) => needed || outputKind(table) !== 'results');
  if (fault) explainUnrecognised(fault.table, options);
  if (faults.length > 0) {
    const { listedIn: file } = faults[0].input;
    throw new InputError('This holds only results of Knowtrace. Name the answers.', { file });
  }
  const skipped = unread.map(({ table }) => table.file);
  return { loading, skipped, synthetic: [...synthetic], written };
}
