import { stat } from 'node:fs/promises';
import { InputError } from '@knowtrace/core';
import { rethrowFileError } from '@knowtrace/core/node';

/** The files that a command will write, by the flag that names them. */
export type Outputs = Readonly<Record<string, string | readonly string[] | undefined>>;

const fileAt = (path?: string) =>
  path === undefined ? undefined : stat(path, { bigint: true }).catch(() => undefined);

/** Refuses, before any long work, an output that is a folder, or one of the inputs under any name. */
export async function protectInputs(
  outputs: Outputs,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  for (const [flag, files = []] of Object.entries(outputs)) {
    for (const file of [files].flat()) {
      const target = await fileAt(file);
      if (target?.isDirectory()) rethrowFileError({ code: 'EISDIR' }, file);
      if (!target?.isFile()) continue;
      const sources = await Promise.all(inputs.map(fileAt));
      if (sources.some((source) => source?.dev === target.dev && source.ino === target.ino)) {
        throw new InputError(`This is an input, and would be lost. Give --${flag} another name.`, {
          file,
        });
      }
    }
  }
}
