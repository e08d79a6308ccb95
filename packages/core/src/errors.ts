/** Where in the user's input a fault lies. Lines count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: string;
}

/** A fault that the user can mend. The message says what is wrong and what to do about it. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly place: Place;
  /** The message without the place. */
  readonly reason: string;

  constructor(message: string, place: Place = {}) {
    const where = [
      place.file,
      place.line !== undefined && `line ${place.line}`,
      place.column !== undefined && `column "${place.column}"`,
    ].filter(Boolean);
    super(where.length > 0 ? `${where.join(', ')}: ${message}` : message);
    this.place = place;
    this.reason = message;
  }
}

/** Goes by name, so that it also holds for an error that came from another thread. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}
