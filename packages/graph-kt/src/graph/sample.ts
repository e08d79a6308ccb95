import type { Random } from '@knowtrace/core';
import type { Segments } from '@knowtrace/nn';
import type { Links } from './links.js';

/** Some visits, then their sampled neighbours, then theirs. */
export interface Neighbourhood {
  /** The visit of each node. */
  readonly visits: Int32Array;
  /** For each hop from the first, the neighbours of all nodes that were there before it. */
  readonly hops: readonly Segments[];
}

/**
 * Draws about `size` neighbours for each visit, spread over its groups. Within a batch all members
 * of a group meet the same few of it, so that further hops add few nodes. Without `random`, those
 * are the group's first.
 */
export function sampleNeighbours(
  { groups, members }: Links,
  own: Int32Array,
  { hops, size, random }: { hops: number; size: number; random?: Random },
): Neighbourhood {
  const visits = Array.from(own);
  const nodeOf = new Map<number, number>();
  const turn = random?.uniform() ?? 0;
  const [starts, indices]: number[][] = [[0], []];

  const addNeighbours = (visit: number) => {
    const count = groups.starts[visit + 1] - groups.starts[visit];
    const used = Math.min(count, size);
    for (let k = 0; k < used; k++) {
      const group = groups.indices[groups.starts[visit] + Math.floor(((k + turn) * count) / used)];
      const first = members.starts[group];
      const length = members.starts[group + 1] - first;
      let wanted = Math.min(Math.ceil(size / used), length - 1);
      // Multiplying by the group's number turns each group by another amount.
      for (let i = Math.floor(((turn * (group + 1)) % 1) * length); wanted > 0; i++) {
        const other = members.indices[first + (i % length)];
        if (other === visit) continue;
        let node = nodeOf.get(other);
        if (node === undefined) {
          node = visits.push(other) - 1;
          nodeOf.set(other, node);
        }
        indices.push(node);
        wanted--;
      }
    }
    starts.push(indices.length);
  };

  const segments = Array.from({ length: hops }, () => {
    for (let node = starts.length - 1, end = visits.length; node < end; node++) {
      addNeighbours(visits[node]);
    }
    return { starts: new Int32Array(starts), indices: new Int32Array(indices) };
  });
  return { visits: new Int32Array(visits), hops: segments };
}
