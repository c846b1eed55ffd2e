/** Interpolates between the two nearest values. */
export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [below = NaN, above = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

export const median = (values: number[]) => quantile(values, 0.5);

export async function oneByOne<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < count; index += 1) results.push(await work(index));
  return results;
}

export function atOnce<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => work(index)));
}

export interface Duration {
  runs: number;
  ms: number;
}

/** Each client begins a run when its last has ended, until both bounds are reached. Returns the runs a second. */
export async function keepBusy(clients: (() => Promise<unknown>)[], atLeast: Duration): Promise<number> {
  const began = performance.now();
  let runs = 0;
  let failed = false;
  const loops = clients.map(async (run) => {
    while (!failed && (runs < atLeast.runs || performance.now() - began < atLeast.ms)) {
      runs += 1;
      await run();
    }
  });
  await Promise.all(loops).finally(() => (failed = true));
  return runs / ((performance.now() - began) / 1000);
}
