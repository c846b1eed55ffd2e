import type { EntryFragment as Entry } from '../../kit/operations.generated.js';

function spanOf({ startedAt, durationMs }: Entry): [start: number, end: number] {
  const start = Date.parse(startedAt);
  return [start, start + (durationMs ?? 0)];
}

/** Places bars on one axis. A long gap, such as a wait for a person, is drawn short so that the work stays visible. */
export function scaleOf(entries: Entry[]): (entry: Entry) => { left: string; width: string } {
  const work = entries.filter(({ __typename }) => __typename !== 'ApprovalEntry').map(spanOf);
  const longestGap = Math.max(...work.map(([start, end]) => end - start), 1) / 2;
  const times = [...new Set(entries.flatMap(spanOf))].sort((a, b) => a - b);

  const positions = new Map<number, number>();
  let length = 0;
  for (const [index, time] of times.entries()) {
    const elapsed = time - (times[index - 1] ?? time);
    const atWork = work.some(([start, end]) => start < time && time <= end);
    length += atWork ? elapsed : Math.min(elapsed, longestGap);
    positions.set(time, length);
  }

  return (entry) => {
    const [from = 0, to = 0] = spanOf(entry).map((time) => (100 * positions.get(time)!) / (length || 1));
    return { left: `${from}%`, width: `${to - from}%` };
  };
}
