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

/** A snapshot in standard scores. */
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
    this.scores = mapValues(encoding.scales, (scale: Scale, block: Block) =>
      applyScale(scale, snapshot[block], block === 'summary' ? this.ends.length : visits),
    );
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

  /** Some rows of a block. What is missing, or named in `without`, takes its typical value. */
  read(block: Block, rows: Int32Array, without?: ReadonlySet<string>): Float32Array {
    const hidden = this.encoding.scales[block].map(({ name }) => without?.has(name) === true);
    const [scores, width] = [this.scores[block], hidden.length];
    const values = new Float32Array(rows.length * width);
    for (let r = 0; r < rows.length; r++) {
      const typical = block === 'summary' ? this.typical(rows[r]) : undefined;
      for (let c = 0; c < width; c++) {
        const score = scores[rows[r] * width + c];
        if (!hidden[c] && !Number.isNaN(score)) values[r * width + c] = score;
        else if (typical) values[r * width + c] = typical[c];
      }
    }
    return values;
  }
}
