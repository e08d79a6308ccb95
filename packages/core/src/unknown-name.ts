import { distance } from 'fastest-levenshtein';
import { InputError } from './errors.js';

const SUGGESTIONS = 3;

/** The error for a name that is not among `known`. It suggests the nearest, those that contain it first. */
export function unknownName(kind: string, name: string, known: readonly string[]): InputError {
  const wanted = name.toLowerCase();
  const nearest = known
    .map((other) => {
      const text = other.toLowerCase();
      return { other, far: distance(wanted, text) / (text.includes(wanted) ? text.length : 1) };
    })
    .sort((a, b) => a.far - b.far)
    .slice(0, SUGGESTIONS)
    .map(({ other }) => `"${other}"`);
  const hint = known.length > 0 ? `The nearest: ${nearest.join(', ')}.` : 'The data names none.';
  return new InputError(`There is no ${kind} "${name}". ${hint}`);
}
