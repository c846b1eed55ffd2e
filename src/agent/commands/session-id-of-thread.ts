import { v5 as uuidFromName } from 'uuid';
import { type Caller, ownerOf } from '../../auth/index.js';

/** Part of the stored format: with another, every thread would open a new session. */
const THREAD_NAMESPACE = '6f1d0c52-8a53-4b0e-9d7e-3c4f5a1b2e90';

/** Each owner's threads are their own, and a thread's session is known without a query. */
export function sessionIdOfThread(caller: Caller, threadId: string): string {
  const { tenantId, userId } = ownerOf(caller);
  return uuidFromName(JSON.stringify([tenantId, userId, threadId]), THREAD_NAMESPACE);
}
