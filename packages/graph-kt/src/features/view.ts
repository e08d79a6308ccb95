import { mapValues } from '@knowtrace/core';
import * as z from 'zod';
import type { RiskSettings } from '../settings.js';
import type { Cohort, Snapshot } from './cohort.js';
import { NODE_FEATURES } from './names.js';
import { applyScale, fitScale, type Scale, scaleSchema } from './scale.js';
import { meanOver } from './visits.js';

export type Block = 'visits' | 'walks' | 'summary';

/** How features become a network's inputs. */
export const encodingSchema = z.object({
  scales: z.object({ visits: scaleSchema, walks: scaleSchema, summary: scaleSchema }),
  /** The summary's mean scores in training, at several shares of the window. */
  stages: z.array(z.object({ reached: z.number(), typical: z.array(z.number()) })).min(1),
});

export type Encoding = z.output<typeof encodingSchema>;

/** `snapshots` are by the share of the window that they have reached, with the whole window last. */
export function fitEncoding(
  snapshots: readonly (readonly [reached: number, Snapshot])[],
  features: RiskSettings['features'],
): Encoding {
  const [, whole] = snapshots[snapshots.length - 1];
  const read = ({ name }: Scale[number]) =>
    features === 'all' || (NODE_FEATURES as readonly string[]).includes(name);
  const scales = {
    visits: fitScale(whole.visits, ['correct']).filter(read),
    walks: fitScale(whole.walks, ['groups']),
    summary: fitScale(whole.summary, ['reached']),
  };
  const stages = snapshots.map(([reached, { summary, ends }]) => ({
    reached,
    typical: scales.summary.map(
      (feature) => meanOver(applyScale([feature], summary, ends.length), 0, ends.length) || 0,
    ),
  }));
  return { scales, stages };
}

/** A snapshot in standard scores, with typical values for those that are missing. */
export class View {
  readonly ends: Int32Array;
  private readonly scores: Record<Block, Float32Array>;
  private readonly reached: Float32Array;

  constructor(
    readonly cohort: Cohort,
    snapshot: Snapshot,
    readonly encoding: Encoding,
  ) {
    const visits = cohort.observed.visitStep.length;
    this.ends = snapshot.ends;
    this.reached = snapshot.summary.reached;
    this.scores = mapValues(encoding.scales, (scale: Scale, block: Block) => {
      const rows = block === 'summary' ? this.ends.length : visits;
      return this.fillMissing(block, applyScale(scale, snapshot[block], rows));
    });
  }

  /** How many of the steps so far the learner was active in. */
  visitCount(learner: number): number {
    return this.ends[learner] - this.cohort.observed.visitOffsets[learner];
  }

  /** The summary's scores for a typical learner who has come as far as this one. */
  typical(learner: number): readonly number[] {
    const gap = ({ reached }: { reached: number }) => Math.abs(reached - this.reached[learner]);
    return this.encoding.stages.reduce((a, b) => (gap(b) < gap(a) ? b : a)).typical;
  }

  /** Some rows of a block. The features named in `without` take their typical values. */
  read(block: Block, rows: Int32Array, without?: ReadonlySet<string>): Float32Array {
    const scale = this.encoding.scales[block];
    const values = copyRows(this.scores[block], rows, scale.length);
    const hidden = scale.flatMap(({ name }, column) => (without?.has(name) ? column : []));
    for (let r = 0; r < rows.length && hidden.length > 0; r++) {
      const typical = block === 'summary' ? this.typical(rows[r]) : undefined;
      for (const column of hidden)
        values[r * scale.length + column] = typical ? typical[column] : 0;
    }
    return values;
  }

  private fillMissing(block: Block, scores: Float32Array): Float32Array {
    const width = this.encoding.scales[block].length;
    for (let i = 0; i < scores.length; i++) {
      if (!Number.isNaN(scores[i])) continue;
      scores[i] = block === 'summary' ? this.typical(Math.floor(i / width))[i % width] : 0;
    }
    return scores;
  }
}

function copyRows(matrix: Float32Array, rows: Int32Array, width: number): Float32Array {
  const values = new Float32Array(rows.length * width);
  // A short first loop waits for many far rows at once.
  for (let r = 0; r < rows.length; r++) values[r * width] = matrix[rows[r] * width];
  for (let r = 0, to = 0; r < rows.length; r++) {
    for (let from = rows[r] * width, end = from + width; from < end; )
      values[to++] = matrix[from++];
  }
  return values;
}
