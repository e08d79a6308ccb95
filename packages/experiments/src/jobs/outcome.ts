import { InputError, isInputError } from '@knowtrace/core';

/** How a job ended. An error travels as data, because cloning one loses its name. */
export type Outcome =
  { readonly result: unknown } | { readonly error: Error; readonly byUser: boolean };

export async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { result: await work() };
  } catch (error) {
    return {
      error: error instanceof Error ? error : new Error(String(error)),
      byUser: isInputError(error),
    };
  }
}

export function resultOf<Result>(outcome: Outcome): Result {
  if ('result' in outcome) return outcome.result as Result;
  throw outcome.byUser ? new InputError(outcome.error.message) : outcome.error;
}
