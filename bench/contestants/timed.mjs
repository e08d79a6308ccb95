/** The result of some work, and the seconds that it took. */
export async function timed(work) {
  const began = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - began) / 1000 };
}

export const finish = (seconds, quality) => console.log(JSON.stringify({ seconds, quality }));
