export const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const geometricMean = (values: number[]) => Math.exp(mean(values.map(Math.log)));

/** Runs each of `tasks` in turn, `runs` times over, so that a slow minute costs them all alike. Gives each task's results. */
export async function alternate<T>(runs: number, tasks: (() => T | Promise<T>)[]): Promise<T[][]> {
  const results = tasks.map((): T[] => []);
  for (let run = 0; run < runs; run++) for (const [at, task] of tasks.entries()) results[at].push(await task());
  return results;
}
