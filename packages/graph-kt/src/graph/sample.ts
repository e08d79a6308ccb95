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

export interface Sampling {
  readonly hops: number;
  /** About so many neighbours for each visit, spread over its groups. */
  readonly size: number;
  /** Without it, the first members of each group are taken. */
  readonly random?: Random;
}

/** Within a batch all members of a group meet the same few of it, so that further hops add few nodes. */
export class NeighbourSampler {
  /** For each visit that is a neighbour in the present batch, its node; otherwise 0, which no neighbour is. */
  private readonly nodeOf: Int32Array;

  constructor(private readonly links: Links) {
    this.nodeOf = new Int32Array(links.groups.starts.length - 1);
  }

  sample(own: Int32Array, { hops, size, random }: Sampling): Neighbourhood {
    const turn = random?.int(2 ** 30) ?? 0;
    let visits = own;
    let drawn: Segments = { starts: new Int32Array(1), indices: new Int32Array(0) };
    const segments = Array.from({ length: hops }, () => {
      const known = drawn.indices.length;
      drawn = this.draw(visits, drawn, size, turn);
      visits = this.number(visits, drawn.indices.subarray(known));
      return drawn;
    });
    for (let node = own.length; node < visits.length; node++) this.nodeOf[visits[node]] = 0;
    return { visits, hops: segments };
  }

  /** Extends `earlier` by the neighbours, as visits, of the nodes that it lacks. */
  private draw(visits: Int32Array, earlier: Segments, size: number, turn: number): Segments {
    const { groups, members } = this.links;
    const done = earlier.starts.length - 1;
    let entries = earlier.indices.length;
    const starts = new Int32Array(visits.length + 1);
    const indices = new Int32Array(entries + 2 * size * (visits.length - done));
    starts.set(earlier.starts);
    indices.set(earlier.indices);
    for (let node = done; node < visits.length; node++) {
      const visit = visits[node];
      const count = groups.starts[visit + 1] - groups.starts[visit];
      for (let k = 0, used = Math.min(count, size); k < used; k++) {
        const group = groups.indices[groups.starts[visit] + ((turn + k) % count)];
        const first = members.starts[group];
        const length = members.starts[group + 1] - first;
        const end = entries + Math.min(Math.ceil(size / used), length - 1);
        // Multiplying by the group's number turns each group by another amount.
        for (let i = Math.imul(turn, 2 * group + 1) >>> 2; entries < end; i++) {
          const other = members.indices[first + (i % length)];
          if (other !== visit) indices[entries++] = other;
        }
      }
      starts[node + 1] = entries;
    }
    return { starts, indices: indices.subarray(0, entries) };
  }

  /** Turns the drawn visits into nodes in place, and gives the visits of all nodes. */
  private number(visits: Int32Array, drawn: Int32Array): Int32Array {
    const all = new Int32Array(visits.length + drawn.length);
    all.set(visits);
    let nodes = visits.length;
    for (let i = 0; i < drawn.length; i++) {
      if (this.nodeOf[drawn[i]] === 0) {
        this.nodeOf[drawn[i]] = nodes;
        all[nodes++] = drawn[i];
      }
      drawn[i] = this.nodeOf[drawn[i]];
    }
    return all.subarray(0, nodes);
  }
}
