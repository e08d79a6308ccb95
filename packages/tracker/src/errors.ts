import { InputError } from '@knowtrace/core';

/** The request contradicts what is stored, such as an answer's id with other content. */
export class ConflictError extends InputError {}

export class NotFoundError extends InputError {}

/** The database cannot be used just now. The same request may be sent again. */
export class UnavailableError extends InputError {}

/** Another process holds SQLite's write lock, so nothing has been begun. */
export class LockedError extends UnavailableError {}
