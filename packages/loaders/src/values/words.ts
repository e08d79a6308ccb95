/** How spreadsheets, R, pandas, databases and OULAD write a missing number or time. */
const MISSING = /^(|-+|–|—|\?|\.|na|n\/a|n\.a\.?|#n\/a|<na>|nan|nat|null|none|\\n)$/i;
const TRUE = /^(true|t|yes|y|correct|right|pass|passed|complete|wahr|vrai|verdadero)$/i;
const FALSE = /^(false|no|n|incorrect|wrong|fail|failed|incomplete|falsch|faux|falso|f)$/i;

export const isMissing = (text: string) => MISSING.test(text);

export function truthOf(text: string): boolean | undefined {
  if (TRUE.test(text)) return true;
  return FALSE.test(text) ? false : undefined;
}

/** A value as a message shows it. */
export const quoted = (text: string) =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
