import { InputError, type ModelData, mapValues, readHeader, seededRandom } from '@knowtrace/core';
import type { Weight, Weights } from '@knowtrace/nn';
import * as z from 'zod';
import { encodingSchema } from '../features/view.js';
import { initialWeights } from '../network/weights.js';
import { riskSettings } from '../settings.js';
import { calibratorSchema } from '../training/calibrate.js';
import { frameSchema } from '../window/window.js';

const FORMAT = { model: 'risk', version: 1 };

const headerSchema = z.object({
  frame: frameSchema,
  settings: riskSettings,
  passMark: z.number(),
  labelRule: z.string(),
  /** Whether it was trained on graphs that the caller made. */
  ownGraphs: z.boolean(),
  encoding: encodingSchema,
  norms: z.array(
    z.object({ item: z.string(), answers: z.number(), mean: z.number(), square: z.number() }),
  ),
  calibrator: calibratorSchema,
  /** Whether held-out learners failed to show that it beats chance. */
  unproven: z.boolean().default(false),
});

export type Header = z.output<typeof headerSchema>;

export function toData(header: Header, members: readonly Weights<string>[]): ModelData {
  const arrays = members.flatMap((weights, member) =>
    Object.entries(weights).map(([name, { values }]) => [`${member}/${name}`, values]),
  );
  const settings = { ...header.settings, members: members.length };
  return { ...FORMAT, header: { ...header, settings }, arrays: Object.fromEntries(arrays) };
}

export function fromData(data: ModelData): { header: Header; members: Weights<string>[] } {
  const header = readHeader(data, FORMAT, headerSchema);
  const { settings, encoding } = header;
  const shapes = initialWeights({ ...settings, graph: true }, encoding, seededRandom(0));
  const members = Array.from({ length: settings.members ?? 1 }, (_, member) =>
    mapValues(shapes, ({ values: { length }, columns }: Weight, name: string) => {
      const values = data.arrays[`${member}/${name}`];
      if (values instanceof Float32Array && values.length === length) return { values, columns };
      throw new InputError('The model file lacks some weights. Train the model again.');
    }),
  );
  return { header, members };
}
