/** Timing, in Node and in the page. */

/** A page without isolation headers has a coarse clock, so quick work is repeated for two milliseconds. */
async function timeOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  for (let calls = 1; ; calls++) {
    await work();
    const elapsed = performance.now() - started;
    if (elapsed >= 2) return elapsed / calls;
  }
}

/** Milliseconds for the fastest run. There are up to ten, and none starts after a fifth of a second. */
export async function fastest(work: () => unknown): Promise<number> {
  const times: number[] = [];
  const deadline = performance.now() + 200;
  while (times.length < 10 && performance.now() < deadline) times.push(await timeOf(work));
  return Math.min(...times);
}
