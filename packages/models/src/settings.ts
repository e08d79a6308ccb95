import { InputError, type Model, parseSettings } from '@knowtrace/core';
import * as z from 'zod';

type Given = Readonly<Record<string, unknown>>;

/** Refuses a setting that the model lacks, which `fit` would pass over, and any invalid value. */
export function checkSettings(model: Model, given: Given): void {
  const known = Object.keys(model.settings.shape);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `The model ${model.name} has no setting "${unknown}". It has ${known.join(', ') || 'none'}.`,
    );
  }
  parseSettings(model.settings, given);
}

/** Settings as typed: `batch-size` names `batchSize`, and a value is text if the setting takes it so, else JSON. */
export function settingsFromText(
  model: Model,
  typed: readonly (readonly [string, string])[],
): Given {
  const shape = new Map(Object.entries(model.settings.shape));
  return Object.fromEntries(
    typed.map(([written, text]) => {
      const name = written.replace(/[-_](\w)/g, (_, letter: string) => letter.toUpperCase());
      const schema = shape.get(name);
      return [name, schema && z.safeParse(schema, text).success ? text : parseValue(text)];
    }),
  );
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\./, '0.'));
  } catch {
    return text;
  }
}

export interface SettingDescription {
  readonly name: string;
  readonly description: string;
  readonly default?: unknown;
}

export function describeSettings(model: Model): SettingDescription[] {
  return Object.entries(model.settings.shape).map(([name, schema]) => ({
    name,
    description: z.globalRegistry.get(schema)?.description ?? '',
    default: z.safeParse(schema, undefined).data,
  }));
}
