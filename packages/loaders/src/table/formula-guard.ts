/** Text that a spreadsheet would run, or that looks guarded already and so needs a guard too. */
const NEEDS_GUARD = /^['\s]*[=+\-@]/;

/** A leading apostrophe makes a spreadsheet show a value as text. */
export const guard = (text: string) => (NEEDS_GUARD.test(text) ? `'${text}` : text);

export const isGuarded = (text: string) => text.startsWith("'") && NEEDS_GUARD.test(text);
