import {
  type FittedModel,
  InputError,
  type Model,
  type ModelData,
  type RunOptions,
} from '@knowtrace/core';
import { importModel, isModulePath } from './import-model.js';
import { BUILT_IN } from './table.js';

interface Entry {
  /** What another thread hands to `getModel`. */
  readonly source: string;
  readonly get: () => Promise<Model>;
}

const entries = new Map<string, Entry>(
  Object.entries(BUILT_IN).map(([name, get]) => [name, { source: name, get }]),
);

/** The built-in models, then those that this thread has registered. */
export function modelNames(): string[] {
  return [...entries.keys()];
}

function entryOf(name: string): Entry {
  const entry = entries.get(name);
  if (entry) return entry;
  throw new InputError(
    `There is no model "${name}". Choose one of ${modelNames().join(', ')}, or give the path of a module, such as ./my-model.js.`,
  );
}

/** Imports a module whose default export is a `Model`. From then on its name finds it. */
export async function registerModel(module: string | URL): Promise<Model> {
  const { model, url } = await importModel(module);
  if ((entries.get(model.name)?.source ?? url) !== url) {
    throw new InputError(`Another model is already called "${model.name}". Rename this one.`, {
      file: String(module),
    });
  }
  entries.set(model.name, { source: url, get: async () => model });
  return model;
}

/** A path or file URL runs that module's code, so check a stranger's text against `modelNames`. */
export async function getModel(nameOrModule: string): Promise<Model> {
  return isModulePath(nameOrModule) ? registerModel(nameOrModule) : entryOf(nameOrModule).get();
}

/** What `getModel` needs in another thread or process: a built-in name, or the module. */
export function modelSource(nameOrModule: string): string {
  return isModulePath(nameOrModule) ? nameOrModule : entryOf(nameOrModule).source;
}

/** Restores a model. The stored name is only looked up: a model file never gets code imported. */
export async function loadModel(data: ModelData, options?: RunOptions): Promise<FittedModel> {
  const entry = entries.get(data.model);
  if (!entry) {
    throw new InputError(
      `The file holds a "${data.model}" model, which is not one of ${modelNames().join(', ')}. If it comes from a module that you trust, name that with --model-module or registerModel.`,
    );
  }
  return (await entry.get()).load(data, options);
}
