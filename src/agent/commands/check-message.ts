import type { Caller } from '../../auth/index.js';
import {
  badInput,
  beginningOf,
  currentTraceParent,
  type Limits,
  LRUCache,
  newId,
  parseId,
  quoted,
  resolveZone,
  type Schema,
  storableJson,
  storableText,
  TercetError,
} from '../../platform/index.js';
import type { NewRun } from '../../sessions/index.js';
import { checkOutputSchema } from '../stages/output.js';
import { checkSize } from './check-size.js';
import { sessionIdOfThread } from './session-id-of-thread.js';

const TITLE_CHARS = 80;
const KEY_CHARS = 200;

export interface StartRun extends Partial<Schema.StartRunInput> {
  text: string;
  /** In place of `sessionId`: a name that the client chose. The session is made if it does not exist. */
  threadId?: string;
  /** Refuse with SESSION_BUSY where the message would cancel a run that waits for an approval. */
  rejectIfAwaitingApproval?: boolean;
  /** The time that the model is told, for a scenario with a fixed clock. */
  now?: Date;
}

/** Everything about a new message that can be refused without the database. */
export function checkMessage(
  caller: Caller,
  input: StartRun,
  limits: Limits,
): Omit<NewRun, 'clientTools' | 'agent' | 'agentIsAssumed'> {
  checkSize('The message', input.text.length, limits);
  const attachmentIds = checkAttachments(input.attachmentIds ?? [], limits);
  if (input.text.trim() === '' && !attachmentIds) throw badInput('The message is empty. Send text or an attachment.');
  if (input.context != null) checkSize('context', JSON.stringify(input.context).length, limits);

  const text = storableText(input.text);
  const threadId = checkKey(input.threadId, 'threadId');
  const existingId = input.sessionId == null ? undefined : parseId(input.sessionId, 'sessionId');
  return {
    caller,
    sessionId: existingId ?? (threadId === null ? newId() : sessionIdOfThread(caller, threadId)),
    newSession: existingId ? undefined : { title: titleOf(text), threadId },
    text,
    attachmentIds,
    timeZone: input.timeZone == null ? undefined : checkZone(input.timeZone),
    locale: input.locale == null ? undefined : checkLocale(input.locale),
    context: input.context == null ? null : storableJson(input.context),
    outputSchema: input.outputSchema == null ? null : checkOutputSchema(input.outputSchema),
    requestId: checkKey(input.requestId, 'requestId'),
    traceParent: currentTraceParent(),
    sentAt: input.now,
  };
}

/** Only a message with an image can have no text. */
export function titleOf(text: string): string {
  return beginningOf(beginningOf(text.trim(), 10 * TITLE_CHARS).replace(/\s+/g, ' '), TITLE_CHARS) || 'Image';
}

function checkAttachments(ids: string[], { messageAttachments }: Limits): string[] | null {
  if (ids.length > messageAttachments) {
    const message = `The message has ${ids.length} attachments, and may have ${messageAttachments} (limits.messageAttachments).`;
    throw new TercetError('TOO_LARGE', message);
  }
  return ids.length === 0 ? null : [...new Set(ids.map((id) => parseId(id, 'Each of attachmentIds')))];
}

/** Not cleaned like other text, which could make two keys into one. */
function checkKey(key: string | null | undefined, field: string): string | null {
  if (key == null) return null;
  if (key !== '' && key.length <= KEY_CHARS && storableText(key) === key) return key;
  throw badInput(`${field} must be 1 to ${KEY_CHARS} characters of ordinary text, but is ${quoted(key)}.`);
}

const zones = new LRUCache<string, string>({ max: 1000, memoMethod: resolveZone });

function checkZone(name: string): string {
  try {
    return zones.memo(name);
  } catch {
    throw badInput(`timeZone ${quoted(name)} is unknown. Use an IANA name such as "Europe/Berlin".`);
  }
}

function checkLocale(tag: string): string {
  try {
    if (tag.length <= KEY_CHARS) return new Intl.Locale(tag.replaceAll('_', '-')).toString();
  } catch {
    // Refused below.
  }
  throw badInput(`locale ${quoted(tag)} is not a BCP 47 tag such as "en" or "ko-KR".`);
}
