import { fetchText, readEvents } from './http.ts';
import type { Exchange } from './user.ts';
import type { Subject } from './subject.ts';

/** The request that the contender last sent to the model, byte for byte. */
export const lastModelRequest = ({ services }: Subject) => fetchText(`${services.modelUrl}/last-request`);

/** The time to the first token with no contender in between. */
export async function directFirstTokenMs({ services }: Subject, request: string): Promise<number> {
  let firstAt: number | undefined;
  const sentAt = performance.now();
  await readEvents(`${services.modelUrl}/v1/chat/completions`, request, {}, () => (firstAt ??= performance.now()));
  return (firstAt ?? NaN) - sentAt;
}

/** For a run that has just ended, with no other under way. */
export async function addedMs(subject: Subject, { firstTokenMs }: Exchange): Promise<number> {
  return firstTokenMs - (await directFirstTokenMs(subject, await lastModelRequest(subject)));
}
