import type { Collector } from '../collect/collector.js';
import type { LoadOptions, Source } from '../options.js';
import type { Header } from '../table/header.js';

export interface SideTable {
  readonly name: RegExp;
  /** A folder next to the answers' own, where the download puts it. */
  readonly folder?: string;
  readonly columns: readonly string[];
}

/** What a layout may use while it reads. It lasts for one load. */
export interface Context {
  readonly collector: Collector;
  readonly options: LoadOptions;
  /** Whether more than one file is being loaded. */
  readonly several: boolean;
  /** Visits the wanted cells of each row of a table that comes with the answers, if it is there. */
  sideTable(table: SideTable, visit: (cells: string[]) => void): Promise<boolean>;
  /** Computes a value once, however many files ask for it. */
  once<T>(key: unknown, make: () => T): T;
}

export interface Layout {
  /** The value of --format. */
  readonly name: string;
  readonly title: string;
  /** Names of files that come with the answers and hold none themselves. */
  readonly companions?: RegExp;
  /** Set where tables that hold no answers may match too. */
  readonly guessed?: boolean;
  /** `forced` is set when the user named this layout, so that only what is needed must be there. */
  matches(header: Header, options: LoadOptions, forced: boolean): boolean;
  read(header: Header, context: Context): Promise<Pick<Source, 'columns' | 'unused'>>;
}
