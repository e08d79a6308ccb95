import { setImmediate as nextTurn } from 'node:timers/promises';

interface Waiting<Input, Output> {
  readonly input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

const MAX_WAIT_MS = 1;
/** After a quicker group, working while its callers come back gains more than waiting for them. */
const SLOW_GROUP_MS = 3;

/**
 * Gathers calls into groups, and runs one group at a time. A group starts after all its calls were
 * made, so it sees whatever their callers had seen. `work` gives an output or an error for each input.
 */
export function batched<Input, Output>(
  work: (inputs: Input[]) => Promise<readonly (Output | Error)[]>,
): (input: Input) => Promise<Output> {
  let waiting: Waiting<Input, Output>[] = [];
  let running = false;
  let last = { size: 0, ms: 0 };

  async function drain(): Promise<void> {
    running = true;
    while (waiting.length > 0) {
      // The last group's callers are likely to be back, and one slow group costs less than two halves.
      const deadline = performance.now() + (last.ms > SLOW_GROUP_MS ? MAX_WAIT_MS : 0);
      do await nextTurn();
      while (waiting.length < last.size && performance.now() < deadline);
      const [group, startedAt] = [waiting, performance.now()];
      waiting = [];
      try {
        const outputs = await work(group.map(({ input }) => input));
        outputs.forEach((output, i) => {
          if (output instanceof Error) group[i].reject(output);
          else group[i].resolve(output);
        });
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
      last = { size: group.length + waiting.length, ms: performance.now() - startedAt };
    }
    running = false;
  }

  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      if (!running) void drain();
    });
}

export function* chunksOf<T>(values: readonly T[], size: number): Generator<T[]> {
  for (let first = 0; first < values.length; first += size) yield values.slice(first, first + size);
}
