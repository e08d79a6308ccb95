import { InputError, type Model, parseSettings } from '@knowtrace/core';

/** Refuses a setting that the model lacks, which `fit` would pass over, and any invalid value. */
export function checkSettings(model: Model, given: Readonly<Record<string, unknown>>): void {
  const known = Object.keys(model.settings.shape);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `The model ${model.name} has no setting "${unknown}". It has ${known.join(', ') || 'none'}.`,
    );
  }
  parseSettings(model.settings, given);
}
