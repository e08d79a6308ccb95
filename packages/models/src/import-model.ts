import { InputError, type Model } from '@knowtrace/core';

/** Model names hold no slash, backslash or dot, so a mistyped name is never taken for a module. */
export function isModulePath(text: string): boolean {
  return /[./\\]/.test(text);
}

function isModel(value: Partial<Model> | undefined): value is Model {
  return (
    typeof value?.name === 'string' &&
    value.name !== '' &&
    !isModulePath(value.name) &&
    typeof value.settings?.shape === 'object' &&
    typeof value.fit === 'function' &&
    typeof value.load === 'function'
  );
}

/** Imports a local file, named by a file URL or by a path from the working folder. */
export async function importModel(module: string | URL): Promise<{ model: Model; url: string }> {
  const file = String(module);
  const url = file.startsWith('file:') ? file : (await import('node:url')).pathToFileURL(file).href;
  const exports: { default?: Partial<Model> } = await import(url).catch((error: Error) => {
    throw new InputError(`The model's module could not be loaded. ${error.message}`, { file });
  });
  if (!isModel(exports.default)) {
    throw new InputError(
      'The default export must be a model: a name without dots or slashes, settings (a zod object), fit and load.',
      { file },
    );
  }
  return { model: exports.default, url };
}
