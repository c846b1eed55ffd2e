import { mkdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { join } from 'node:path';
import type { Timed } from '../measures/measure.ts';
import { benchFolder } from './services.ts';
import type { Subject } from './subject.ts';

const LINES = 15;

/** Profiles only the part that counts, not the start or the warming up. Chrome's DevTools open the file. */
export function profiling(subject: Subject, measure: string): Timed {
  return async (work) => {
    const folder = join(benchFolder, 'profiles');
    mkdirSync(folder, { recursive: true });
    const file = join(folder, `${subject.contender}-${measure}.cpuprofile`);
    await subject.server.ask({ ask: 'start-profile' });
    const result = await work();
    await subject.server.ask({ ask: 'stop-profile', file });
    console.error(`${file}\n${summaryOf(JSON.parse(readFileSync(file, 'utf8')) as Profiler.Profile)}`);
    return result;
  };
}

/** Own time, by package on the left and by function on the right. */
function summaryOf({ nodes }: Profiler.Profile): string {
  const total = nodes.reduce((sum, { hitCount = 0 }) => sum + hitCount, 0);
  const top = (nameOf: (frame: Profiler.ProfileNode['callFrame']) => string) =>
    [...Map.groupBy(nodes, ({ callFrame }) => nameOf(callFrame))]
      .map(([name, group]) => ({ name, hits: group.reduce((sum, { hitCount = 0 }) => sum + hitCount, 0) }))
      .sort((a, b) => b.hits - a.hits)
      .slice(0, LINES)
      .map(({ name, hits }) => `${((100 * hits) / total).toFixed(1).padStart(6)}% ${name}`);
  const functions = top(({ functionName, url }) => `${functionName} ${url.split('/').slice(-2).join('/')}`);
  return top(({ functionName, url }) => ownerOf(url) ?? (functionName.startsWith('(') ? functionName : '(native)'))
    .map((line, index) => line.padEnd(40) + (functions[index] ?? ''))
    .join('\n');
}

function ownerOf(url: string): string | undefined {
  if (url.startsWith('node:')) return url.includes('undici') ? 'node: fetch' : 'node';
  return (/.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url) ?? /\/(dist\/[^/]+)/.exec(url))?.[1];
}
