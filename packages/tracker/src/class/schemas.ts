import * as z from 'zod';

export const conceptsSchema = z.object({
  concepts: z
    .array(z.object({ concept: z.string(), answers: z.int(), risk_model: z.boolean() }))
    .describe('Those with stored answers, in the order in which the class met them'),
});
export type Concepts = z.output<typeof conceptsSchema>;

const standingSchema = z.object({
  rank: z.int(),
  learner: z.string(),
  risk: z.number().describe('From 0 to 1'),
  flagged: z.boolean(),
  answers: z.int().describe('On this concept'),
  reasons: z.array(z.string()),
});
export type Standing = z.output<typeof standingSchema>;

export const atRiskSchema = z.object({
  concept: z.string(),
  method: z.enum(['risk-model', 'mastery']),
  notes: z.array(z.string()),
  computed_at: z.string(),
  ranked: z.int().describe('Learners with an answer on the concept'),
  flagged: z.int(),
  histogram: z.array(z.int()).describe('Learners in each tenth of risk, from the lowest'),
  total: z.int().describe('Learners who match the search'),
  learners: z.array(standingSchema).describe('Highest risk first'),
});
export type AtRisk = z.output<typeof atRiskSchema>;

export const heatMapSchema = z.object({
  concepts: z.array(z.string()).describe('The concept and its neighbours in the course'),
  total: z.int(),
  learners: z
    .array(
      z.object({
        learner: z.string(),
        cells: z.array(z.object({ mastery: z.number(), answers: z.int() })),
      }),
    )
    .describe('In the order of the at-risk list'),
});
export type HeatMap = z.output<typeof heatMapSchema>;
