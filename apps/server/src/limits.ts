export const LIMITS = {
  bodyBytes: 4 * 2 ** 20,
  answersPerRequest: 10_000,
  /** For each key, on each server. */
  requestsPerSecond: 30_000,
  /** Requests without a valid key, for each address. */
  refusalsPerSecond: 50,
  pageLength: 10_000,
} as const;

/** Gives a function that counts an event under a name, and says whether this second has room for it. */
export function perSecond(limit: number): (name: string) => boolean {
  const counts = new Map<string, number>();
  let startedAt = Number.NEGATIVE_INFINITY;
  return (name) => {
    if (performance.now() - startedAt >= 1000) {
      counts.clear();
      startedAt = performance.now();
    }
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count <= limit;
  };
}
