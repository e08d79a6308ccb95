import { InputError, splitConcepts, unknownName } from '@knowtrace/core';
import { readRecords } from '@knowtrace/loaders';
import type { CatalogueEntry } from '@knowtrace/recommend';
import { printNote } from './output.js';

/** A table of item and concept, and optionally title, link and prerequisites. */
export async function readCatalogue(path: string): Promise<CatalogueEntry[]> {
  const records = await readRecords(path, {
    required: ['item', 'concept'],
    optional: ['title', 'link', 'prerequisites'],
  });
  if (records.length === 0) throw new InputError('The catalogue has no rows.', { file: path });
  const items = new Map(records.map(({ values }) => [values.item, splitConcepts(values.concept)]));
  const concepts = new Set(records.flatMap(({ values }) => splitConcepts(values.concept)));
  const entries = records.map((record) => {
    const { item, concept, title, link, prerequisites } = record.values;
    if (item === '') throw new InputError('Each row needs an item.', record.place('item'));
    return {
      item,
      concepts: splitConcepts(concept),
      title,
      link,
      // An item that is named as a prerequisite stands for its concepts.
      prerequisites: splitConcepts(prerequisites).flatMap((name) =>
        concepts.has(name) ? name : (items.get(name) ?? name),
      ),
    };
  });
  for (const name of new Set(entries.flatMap(({ prerequisites }) => prerequisites))) {
    if (concepts.has(name)) continue;
    const { message } = unknownName('concept', name, [...concepts]);
    printNote(`${path}: a prerequisite is passed over, as it has no exercises. ${message}`);
  }
  return entries;
}
