/// <reference path="../wasm.d.ts" />
import { mapValues, sum } from '@knowtrace/core';
import bytes from '../../build/kernels.wasm';

type Kernel = (...numbers: number[]) => number;
/** The functions of `assembly/`, which take each array as its `byteOffset`. */
type Kernels = Record<'forecast' | 'forget' | 'learn' | 'pick' | 'reweigh' | 'sumMoments', Kernel>;

type ArrayKind = Float32ArrayConstructor | Float64ArrayConstructor | Int32ArrayConstructor;
type Plan = Record<string, readonly [kind: ArrayKind, length: number]>;
export type Workspace<P extends Plan> = { readonly kernels: Kernels } & {
  readonly [Name in keyof P]: P[Name][0]['prototype'];
};

const PAGE = 65_536;
/** After each array, for vectors that run past its end. */
const SPARE = 32;

let compiled: WebAssembly.Module | undefined;

/** Arrays of zeros, and kernels that can reach them. The garbage collector frees them together. */
export function workspace<const P extends Plan>(plan: P): Workspace<P> {
  const roomFor = ([kind, length]: Plan[string]) =>
    SPARE * Math.ceil((length * kind.BYTES_PER_ELEMENT) / SPARE + 1);
  const pages = Math.ceil(sum(Object.values(plan).map(roomFor)) / PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  let end = 0;
  const arrays = mapValues(plan, (entry: Plan[string]) => {
    const start = end;
    end += roomFor(entry);
    return new entry[0](memory.buffer, start, entry[1]);
  });
  compiled ??= new WebAssembly.Module(bytes);
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { ...arrays, kernels: exports } as unknown as Workspace<P>;
}
