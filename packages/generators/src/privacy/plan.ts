import type { Layout } from '../log-writer.js';
import type { Claim } from './budget.js';

const once = (weight: number): Claim => ({ weight, clipped: 0 });
const table = (weight: number): Claim => ({ weight, clipped: 0.1 });
/** A low bound lowers the threshold, which matters more to a list than exact counts do. */
const list = (weight: number): Claim => ({ weight, clipped: 0.4, open: true });

const STATISTICS: Record<string, Claim> = {
  learners: once(2),
  answers: { weight: 5, clipped: 0.005 },
  items: list(14),
  'share of rare items': table(1),
  'concepts of rare items': list(4),
  'fractional scores': table(1),
  lengths: once(2),
  'last items': once(2),
  moves: list(22),
  'share of rare moves': table(3),
  'moves between concepts': list(3),
  'share of rare moves between concepts': table(1),
  popularity: table(2),
  returns: table(1),
  'grade by nothing': table(2),
  'grade by attempt': table(20),
  'grade by level on like items': table(5),
  'grade by level': table(4),
  'grade by recent results': table(4),
  'grade by level on the concepts': table(3),
  'grade by arrival and last passes': table(3),
  'leave by nothing': table(1),
  'leave by stretch and streak': table(1),
  'repeat by nothing': table(1),
  'repeat by item': table(2),
  'repeat by repeats and streak': table(2),
};

/** Every statistic that may be counted. It depends on which columns the table has, and on nothing in them. */
export function planFor({ timeKind, behaviour }: Layout): Map<string, Claim> {
  const plan = new Map(Object.entries(STATISTICS));
  for (const name of [...(timeKind ? ['time'] : []), ...behaviour]) {
    const third = name === 'time' ? 'arrival' : 'grade';
    for (const factor of ['nothing', 'habit', third]) plan.set(`${name} by ${factor}`, table(0.7));
  }
  return plan;
}
