import type { Collector } from '../collect/collector.js';
import type { LoadOptions, Source } from '../options.js';
import type { TextRecord } from '../records.js';
import type { Header } from '../table/header.js';

/** What a layout may use while it reads. It lasts for one load. */
export interface Context {
  readonly collector: Collector;
  readonly options: LoadOptions;
  /** The rows of a table that comes with the answers, or nothing if it is not there. */
  sideTable(name: RegExp, required: readonly string[]): Promise<TextRecord[] | undefined>;
  /** Computes a value once, however many files ask for it. */
  once<T>(make: (context: Context) => T): T;
}

export interface Layout {
  /** The value of --format. */
  readonly name: string;
  readonly title: string;
  /** Names of files that come with the answers and hold none themselves. */
  readonly companions?: RegExp;
  /** `forced` is set when the user named this layout, so that only what is needed must be there. */
  matches(header: Header, options: LoadOptions, forced: boolean): boolean;
  read(header: Header, context: Context): Promise<Pick<Source, 'columns' | 'unused'>>;
}
