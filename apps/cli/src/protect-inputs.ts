import { stat } from 'node:fs/promises';
import { InputError } from '@knowtrace/core';

const fileAt = (path: string) => stat(path, { bigint: true }).catch(() => undefined);

/** Refuses an --out that is one of the command's own inputs, under any name. */
export async function protectInputs(
  out: string,
  inputs: readonly string[],
  flag = '--out',
): Promise<void> {
  const target = await fileAt(out);
  if (!target?.isFile()) return;
  const sources = await Promise.all(inputs.map(fileAt));
  if (sources.some((source) => source?.dev === target.dev && source.ino === target.ino)) {
    throw new InputError(`This is an input, and would be lost. Give ${flag} another name.`, {
      file: out,
    });
  }
}
