import { basename } from 'node:path';
import { InputError, type Log } from '@knowtrace/core';
import { Collector } from './collect/collector.js';
import { type Input, inputsBeside } from './input/inputs.js';
import type { Context, Layout } from './layouts/layout.js';
import { checkMap } from './layouts/long.js';
import { recognise } from './layouts/recognise.js';
import type { LoadOptions, LoadReport, Source } from './options.js';
import { eachRecord } from './records.js';
import type { Table } from './table/table.js';

export interface Loaded {
  readonly log: Log;
  readonly report: LoadReport;
}

/** One load: any number of tables, each in its own layout, into one log. */
export class Loading {
  /** The layouts met so far. */
  readonly layouts = new Set<Layout>();
  /** Whether a table began with a learner of an earlier one, as a copy does. */
  hasSharedLearners = false;
  private readonly collector: Collector;
  private readonly sources = new Map<string, Source>();
  private readonly computed = new Map<unknown, unknown>();

  constructor(
    private readonly options: LoadOptions,
    private readonly inputs: readonly Input[] = [],
  ) {
    checkMap(options);
    const { maxScore = 1 } = options;
    if (!(maxScore > 0 && maxScore < Infinity)) {
      throw new InputError(`The maximum score must be a number above 0, not ${maxScore}.`);
    }
    this.collector = new Collector(options);
  }

  /** Reads the table if it is in one of these layouts, and tells whether it was. */
  async read(table: Table, layouts: readonly Layout[], input?: Input): Promise<boolean> {
    const match = recognise(table, layouts, this.options);
    if (!match) return false;
    const { layout, header } = match;
    const { answers, learners } = this.collector;
    const [firstRow, known] = [answers.count, learners.names.length];
    const read = await layout.read(header, this.context(input));
    this.hasSharedLearners ||= answers.count > firstRow && answers.learner[firstRow] < known;
    this.layouts.add(layout);
    const key = JSON.stringify([layout.name, read.columns]);
    const source = this.sources.get(key) ?? {
      files: [],
      format: layout.name,
      title: layout.title,
      ...read,
    };
    if (source.files.at(-1) !== table.file) source.files.push(table.file);
    this.sources.set(key, source);
    return true;
  }

  finish(skipped: readonly string[] = [], notes: readonly string[] = []): Loaded {
    const { log, counts } = this.collector.finish();
    const sources = [...this.sources.values()];
    return {
      log,
      report: { sources, skipped, ...counts, notes: [...notes, ...this.collector.notes] },
    };
  }

  private context(input?: Input): Context {
    const { collector, options, computed } = this;
    return {
      collector,
      options,
      several: this.inputs.length > 1,
      sideTable: async ({ name, folder, columns }, visit) => {
        const named = ({ file }: Input) => name.test(basename(file));
        const side =
          this.inputs.find(named) ?? (input && (await inputsBeside(input, folder)).find(named));
        if (side)
          await eachRecord(side, { required: columns, encoding: options.encoding }, () => visit);
        return side !== undefined;
      },
      once<T>(key: unknown, make: () => T): T {
        if (!computed.has(key)) computed.set(key, make());
        return computed.get(key) as T;
      },
    };
  }
}
