import type { Run } from '../../sessions/index.js';

/** A message's id is its idempotency key. A `requestId` spans all of a user's sessions, and message ids need not. */
export function requestIdOf(sessionId: string, messageId: string): string {
  return `${sessionId}:${messageId}`;
}

/** The id by which a client knows the run's user message: its own, if it sent the message over AG-UI. */
export function inputIdOf({ id, sessionId, requestId }: Pick<Run, 'id' | 'sessionId' | 'requestId'>): string {
  const prefix = requestIdOf(sessionId, '');
  return requestId?.startsWith(prefix) ? requestId.slice(prefix.length) : `${id}:input`;
}

/** Tells with no query that a message came by another route, and is only being sent back from a snapshot. */
export function isInputId(messageId: string): boolean {
  return /^[0-9a-f-]{36}:input$/.test(messageId);
}
