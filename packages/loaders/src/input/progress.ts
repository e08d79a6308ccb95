import type { OnProgress } from '@knowtrace/core';
import { MB } from '../limits.js';
import type { Input } from './inputs.js';

/** The same inputs, which report the megabytes read. Of several, some may be passed over, so they have no total. */
export function withProgress(inputs: readonly Input[], onProgress: OnProgress): Input[] {
  const total = inputs.length === 1 && inputs[0].size ? Math.ceil(inputs[0].size / MB) : undefined;
  let bytes = 0;
  return inputs.map((input) => ({
    ...input,
    async *open() {
      for await (const chunk of input.open()) {
        bytes += chunk.length;
        if (bytes >= MB)
          onProgress({ label: 'Megabytes read', done: Math.floor(bytes / MB), total });
        yield chunk;
      }
    },
  }));
}
