import type { Run } from './entities/run.entity.js';

// AG-UI's clients and useChat name a user's message themselves, and send it back under that name.

/** A message's id is its idempotency key. A `requestId` spans all of a user's sessions, and message ids need not. */
export function requestIdOf(sessionId: string, messageId: string): string {
  return `${sessionId}:${messageId}`;
}

/** The id by which such a client knows the run's user message: the one that it chose, if it sent the message. */
export function inputIdOf({ id, sessionId, requestId, replaces }: Run): string {
  const prefix = requestIdOf(sessionId, '');
  return requestId?.startsWith(prefix) ? requestId.slice(prefix.length) : (replaces?.inputId ?? `${id}:input`);
}

/** Tells with no query that a message came by another route, and is only being sent back from a snapshot. */
export function runIdInInputId(messageId: string): string | undefined {
  return /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}):input$/.exec(messageId)?.[1];
}
