import { InputError } from '@knowtrace/core';
import type { LoadOptions } from '../options.js';
import { candidateHeaders, type Header, likeliestHeader } from '../table/header.js';
import type { Table } from '../table/table.js';
import { LAYOUTS } from './index.js';
import type { Layout } from './layout.js';
import { missingField } from './long.js';
import { USUAL_COLUMNS } from './table.js';

export function layoutsFor({ format }: LoadOptions): readonly Layout[] {
  const layouts = LAYOUTS.filter(({ name }) => format === undefined || name === format);
  if (layouts.length > 0) return layouts;
  const names = LAYOUTS.map(({ name }) => name).join(', ');
  throw new InputError(`There is no format "${format}". The formats are: ${names}.`);
}

export function recognise(
  table: Table,
  layouts: readonly Layout[],
  options: LoadOptions,
): { layout: Layout; header: Header } | undefined {
  for (const header of candidateHeaders(table, options.ignore)) {
    const layout = layouts.find((one) => one.matches(header, options, !!options.format));
    if (layout) return { layout, header };
  }
  return undefined;
}

/** Says what keeps a table from being read, with the columns found and the flag to type. */
export function explainUnrecognised(table: Table, options: LoadOptions): never {
  const mapped = Object.values(options.map ?? {}).filter(Boolean);
  const header = likeliestHeader(table, [...mapped, ...Object.values(USUAL_COLUMNS).flat()]);
  for (const name of mapped) header.require(name);
  const missing = missingField(header, USUAL_COLUMNS, options);
  if (!missing) {
    return header.fail(
      `This is not in the format "${options.format}". ${header.found()} Leave --format out.`,
    );
  }
  return header.fail(
    `No column for the ${missing.join(' or the ')} was found. ${header.found()} Name it with --map ${missing[0]}=COLUMN.`,
  );
}
