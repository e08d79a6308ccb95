import type { OnProgress } from '@knowtrace/core';
import { MB } from '../limits.js';
import type { Input } from './inputs.js';

/** The same inputs, which report the megabytes read. Of several, some may be passed over, so they have no total. */
export function withProgress(inputs: readonly Input[], onProgress: OnProgress): Input[] {
  const total = inputs.length === 1 && inputs[0].size ? Math.ceil(inputs[0].size / MB) : undefined;
  let bytes = 0;
  function onRead(more: number): void {
    bytes += more;
    const done = Math.min(Math.floor(bytes / MB), total ?? Infinity);
    if (done > 0) onProgress({ label: 'Megabytes read', done, total });
  }
  return inputs.map((input) => ({
    ...input,
    onRead,
    async *open() {
      for await (const chunk of input.open()) {
        onRead(chunk.length);
        yield chunk;
      }
    },
  }));
}
