import { parseSettings } from '@knowtrace/core';
import * as z from 'zod';

const count = (most: number) => z.int().min(1).max(most);

export const riskSettings = z.object({
  links: z
    .enum(['item', 'concept'])
    .default('item')
    .describe('Learners are linked in a step by a shared item, or by the concept alone'),
  features: z
    .enum(['all', 'paper'])
    .default('all')
    .describe("Every feature, or only the paper's eight"),
  hidden: count(256).default(16).describe('The size of each state'),
  hops: count(3).default(2).describe('How far attention and walks reach'),
  neighbours: count(64).default(4).describe('Neighbours sampled for each learner and step'),
  heads: count(16).default(3).describe('Heads of the temporal attention'),
  batchSize: count(65_536)
    .optional()
    .describe('Learners in a batch; by default a twelfth of them, from 32 to 256'),
  learningRate: z.number().positive().max(1).default(0.006).describe("AdamW's step size"),
  epochs: count(10_000).optional().describe('Run exactly so many, in place of stopping early'),
  dropout: z.number().min(0).max(0.9).default(0.2).describe('The share left out of the last layer'),
  weightDecay: z.number().min(0).default(0.3).describe("AdamW's decay"),
  overlapPenalty: z.number().min(0).default(0.001).describe('λ₁, which keeps the heads apart'),
  sizePenalty: z.number().min(0).default(0).describe('λ₂, on the squared weights'),
  members: count(5)
    .optional()
    .describe('Networks that are averaged; the default falls from 5 to 1 as the labels grow'),
});

export type RiskSettings = z.output<typeof riskSettings>;
export type GivenSettings = z.input<typeof riskSettings> & {
  /** `paper` starts from the published settings. */
  readonly preset?: keyof typeof PRESETS;
};

const PRESETS = {
  default: {},
  paper: {
    links: 'concept',
    features: 'paper',
    hidden: 10,
    batchSize: 2048,
    learningRate: 0.001,
    epochs: 30,
    dropout: 0,
    weightDecay: 0,
    sizePenalty: 0.001,
    members: 1,
  },
} as const;

const presetSetting = z.object({ preset: z.enum(['default', 'paper']).default('default') });

/** What is given wins over the preset. */
export function chooseSettings(given: GivenSettings): RiskSettings {
  const { preset } = parseSettings(presetSetting, given);
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  return parseSettings(riskSettings, { ...PRESETS[preset], ...Object.fromEntries(stated) });
}
