import { BEHAVIOUR_COLUMNS, type BehaviourColumn } from '@knowtrace/core';
import type { Kysely } from 'kysely';

/** What an answer says. A retry says the same again. */
export interface Content extends Record<BehaviourColumn, number | null> {
  learner: string;
  item: string;
  /** As `joinConcepts` writes them. */
  concept: string;
  score: number;
  max_score: number;
  time: number | null;
}

/** What a learner's state is made from. */
export interface TracedRow extends Content {
  /** The answer's place in the order of commits. */
  position: number;
}

/** Reading is slow for each value, so a replay asks for no others. */
export const TRACED_COLUMNS = [
  ...(['position', 'learner', 'item', 'concept', 'score', 'max_score', 'time'] as const),
  ...BEHAVIOUR_COLUMNS,
];

export interface AnswerRow extends TracedRow {
  id: string;
  /** After a regrade, the score as it was posted, by which a late retry is still known. */
  posted_score: number | null;
  posted_max_score: number | null;
  /** 0 while it is pending; see pending.ts. */
  indexed: number;
}

/** The one row that every writer locks, so that positions are handed out in the order of commits. */
export interface Head {
  position: number;
  time_kind: 'date' | 'number' | null;
  /** The model in service. */
  model: string | null;
  /** The model that a server was last started with. */
  given_model: string | null;
  /** Where the last erasure lies, and the last one whose traces have been cleared from the disk. */
  erased_at: number;
  purged_at: number;
  /** No answer before this position is pending, and every one from it on is. */
  pending_from: number | null;
}

/** A regrade or an erasure. It names the learner by their first answer's position, and so tells nothing of them. */
export interface Rewrite {
  position: number;
  origin: number;
}

export interface ModelRow {
  id: string;
  name: string;
  status: 'training' | 'ready' | 'failed';
  bytes: Uint8Array | null;
  /** The model that it took over from. */
  previous: string | null;
  /** JSON. */
  comparison: string | null;
  error: string | null;
  created_at: number;
  /** The last sign of life from the server that trains it. */
  seen_at: number;
}

export interface KeyRow {
  id: string;
  name: string;
  hash: string;
  /** Joined with commas. */
  scopes: string;
  created_at: number;
  revoked_at: number | null;
}

export type Database = Kysely<{
  kt_version: { version: number };
  kt_head: Head;
  kt_answers: AnswerRow;
  kt_rewrites: Rewrite;
  kt_models: ModelRow;
  kt_keys: KeyRow;
}>;

export interface Store {
  readonly kind: 'sqlite' | 'postgres';
  /** What another thread opens: an absolute path or a URL. */
  readonly address: string;
  readonly db: Database;
}
