// Loaded into every server before its own code. It does nothing until the harness asks.
import { writeFile } from 'node:fs/promises';
import { Session } from 'node:inspector/promises';

export interface Usage {
  rssBytes: number;
  heapBytes: number;
  cpuMs: number;
}

export type Question = { ask: 'usage' | 'usage-after-gc' | 'start-profile' } | { ask: 'stop-profile'; file: string };

let session: Session | undefined;

async function answer(question: Question): Promise<Usage> {
  // The second collection finishes freeing the buffers that the first found dead.
  if (question.ask === 'usage-after-gc') for (let round = 0; round < 2; round++) gc?.();
  if (question.ask === 'start-profile') {
    session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.start');
  }
  if (question.ask === 'stop-profile' && session) {
    await writeFile(question.file, JSON.stringify((await session.post('Profiler.stop')).profile));
    session.disconnect();
  }
  const { rss, heapUsed, external } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  return { rssBytes: rss, heapBytes: heapUsed + external, cpuMs: (user + system) / 1000 };
}

process.on('message', (question: Question) => void answer(question).then((usage) => process.send?.(usage)));
process.on('disconnect', () => process.exit(1));
