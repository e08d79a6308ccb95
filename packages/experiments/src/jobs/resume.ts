import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from '@knowtrace/core';
import { writeFileAtomically } from '@knowtrace/core/node';
import type { Batch, JobRunner } from './runner.js';
import { JOB_FORMAT, type JobName, type JobResult } from './table.js';

/** Covers every name and column of the log. */
function fingerprint(log: Log): string {
  const hash = createHash('sha256');
  const outline = JSON.stringify(log, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    hash.update(value as Uint8Array);
    return value.byteLength;
  });
  return hash.update(outline).digest('hex');
}

/**
 * Saves each result in the folder as it comes, and runs only the jobs that have none. A file is
 * named by a hash of the log and the job's whole input, so no other job can pick it up. The
 * results must be JSON.
 */
export function resumable(runner: JobRunner, folder: string): JobRunner {
  return {
    async run<Name extends JobName>(batch: Batch<Name>) {
      const { job, log, inputs, onResult } = batch;
      const data = fingerprint(log);
      const files = inputs.map((input) => {
        const identity = JSON.stringify([JOB_FORMAT, data, job, input]);
        return join(folder, `${createHash('sha256').update(identity).digest('hex')}.json`);
      });

      const results: JobResult<Name>[] = [];
      const missing: number[] = [];
      for (const [index, file] of files.entries()) {
        // A file that cannot be read costs one fit.
        results[index] = await readFile(file, 'utf8')
          .then(JSON.parse)
          .catch(() => undefined);
        if (results[index]) await onResult?.(index, results[index], 'saved');
        else missing.push(index);
      }
      if (missing.length === 0) return results;

      await runner.run({
        ...batch,
        inputs: missing.map((index) => inputs[index]),
        async onResult(position, result) {
          const index = missing[position];
          await writeFileAtomically(files[index], JSON.stringify(result));
          results[index] = result;
          await onResult?.(index, result);
        },
      });
      return results;
    },
  };
}
