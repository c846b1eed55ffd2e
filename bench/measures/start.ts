import { fetchText } from '../harness/http.ts';
import type { Method } from './measure.ts';

/** Without the probe and the config, which are TypeScript and would have Node load its type stripper. */
export const start: Method = async (subject) => {
  await subject.server.stop();
  const began = performance.now();
  await subject.start({ TERCET_CONFIG: undefined }, { probe: false });
  await fetchText(`${subject.server.url}/readyz`);
  return { startMs: performance.now() - began };
};
