import type { Layout } from './layout.js';
import { oulad } from './oulad.js';
import { slp } from './slp.js';
import { anyTable, ownTable } from './table.js';

/** The first that matches is taken, so the most particular come first. */
export const LAYOUTS: readonly Layout[] = [ownTable, oulad, slp, anyTable];
