import { sum } from '@knowtrace/core';

/** Sequences of numbered symbols, laid end to end. Sequence s has `starts[s + 1] - starts[s]` of them. */
export interface Coded {
  readonly symbols: Int32Array;
  readonly symbolCount: number;
  readonly starts: ArrayLike<number>;
  /** The root that each sequence hangs from. The default is 0. */
  readonly roots?: ArrayLike<number>;
  readonly rootCount: number;
}

/**
 * Sequences that begin alike share nodes, and so share their work. The roots come first, then the
 * other nodes level by level: neighbours then do not wait on each other, and the processor overlaps them.
 */
export interface PrefixTree {
  readonly size: number;
  readonly rootCount: number;
  readonly parent: Int32Array;
  readonly symbol: Int32Array;
  /** The sequences that reach each node. */
  readonly through: Int32Array;
  /** Those of them that go on. */
  readonly onward: Int32Array;
}

export function prefixTree({ symbols, symbolCount, starts, roots, rootCount }: Coded): PrefixTree {
  const room = rootCount + symbols.length;
  const count = starts.length - 1;
  const first = starts[0];
  const [parent, symbol, through, onward, place, latest, nodeOf, waiting, walking] = carve([
    ...[room, room, room, room, room],
    ...[symbolCount, count, count, count],
  ]);

  for (let s = 0; s < count; s++) {
    waiting[s] = s;
    nodeOf[s] = roots?.[s] ?? 0;
    through[nodeOf[s]]++;
    onward[nodeOf[s]]++;
  }
  let size = rootCount;
  for (let depth = 0, levelStart = 0, active = count; active > 0; depth++) {
    // With the sequences sorted by node, a node's child for a symbol can only be the latest one made.
    for (let node = levelStart, at = 0; node < size; node++) {
      place[node] = at;
      at += onward[node];
    }
    for (let i = 0; i < active; i++) walking[place[nodeOf[waiting[i]]]++] = waiting[i];

    levelStart = size;
    const walkers = active;
    active = 0;
    for (let i = 0; i < walkers; i++) {
      const s = walking[i];
      const at = starts[s] + depth;
      const next = symbols[at - first];
      let child = latest[next];
      if (child < levelStart || parent[child] !== nodeOf[s]) {
        child = size++;
        parent[child] = nodeOf[s];
        symbol[child] = next;
        latest[next] = child;
      }
      through[child]++;
      if (at + 1 === starts[s + 1]) continue;
      onward[child]++;
      nodeOf[s] = child;
      waiting[active++] = s;
    }
  }
  return { size, rootCount, parent, symbol, through, onward };
}

/** Zeroed arrays from one allocation, which matters when there are very many small concepts. */
function carve(lengths: readonly number[]): Int32Array[] {
  const block = new Int32Array(sum(lengths));
  let at = 0;
  return lengths.map((length) => {
    at += length;
    return block.subarray(at - length, at);
  });
}
