import type * as z from 'zod';
import { InputError } from './errors.js';

/** Picks the schema's settings out of `given`, checks them and fills in the defaults. */
export function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`The setting "${path.join('.')}" is not valid. ${message}.`);
}
