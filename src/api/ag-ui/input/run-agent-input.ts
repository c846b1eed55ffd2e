import { z } from 'zod';
import { listOf } from '../../../platform/index.js';
import { standingTerms } from '../../standing-terms.js';
import { clientTools, label, messageId, threadName } from '../../threads/fields.js';

// Not @ag-ui/core's own schema: that would check, and refuse a request for, the history that is never read.

const sentMessage = z.object({
  id: z.unknown().optional(),
  role: z.string(),
  content: z.unknown().optional(),
  toolCalls: z.unknown().optional(),
  toolCallId: z.unknown().optional(),
  error: z.unknown().optional(),
});

const resumeEntry = z.object({
  interruptId: z.string(),
  status: z.enum(['resolved', 'cancelled']),
  payload: z.unknown().optional().describe('`{approved, editedArgs?, reason?}`'),
});

export const threadInput = z.object({
  threadId: threadName.describe("Your name for the conversation, which its first message makes, or a session's id."),
  runId: threadName.describe('Echoed in the events.'),
});

export const runAgentInput = threadInput.extend({
  messages: listOf(sentMessage)
    .default([])
    .describe("Only the last user message, if it is new, and the answers to the client's tools are read."),
  tools: clientTools,
  context: listOf(z.object({ description: z.string(), value: z.unknown() })).nullish(),
  forwardedProps: z
    .unknown()
    .optional()
    .describe('`timeZone`, `locale`, `replaceMessageId` and `regenerateMessageId` are read.'),
  resume: listOf(resumeEntry, 1000).nullish(),
});

export const forwardedProps = z.object({
  timeZone: z.string().nullish(),
  locale: z.string().nullish(),
  replaceMessageId: messageId.nullish(),
  regenerateMessageId: messageId.nullish(),
});

export const resumePayload = z.object({
  approved: z.boolean(),
  editedArgs: z.unknown().optional(),
  reason: z.string().nullish(),
  standing: standingTerms.nullish(),
});

export const userMessage = z.object({
  id: messageId,
  content: z.union([z.string(), listOf(z.looseObject({ type: z.string() }), 1000)], 'must be text, or a list of parts'),
});

export const mediaPart = z.object({
  type: z.enum(['image', 'audio', 'document']),
  source: z.object({ type: z.enum(['data', 'url', 'file']), value: z.string(), mimeType: label }),
  metadata: z.object({ filename: label, name: label }).optional().catch(undefined),
});

export type ThreadInput = z.infer<typeof threadInput>;
/** `agent` comes from the address. */
export type RunAgentInput = z.infer<typeof runAgentInput> & { agent?: string | undefined };
export type SentMessage = z.infer<typeof sentMessage>;
export type ResumeEntry = z.infer<typeof resumeEntry>;
export type UserMessage = z.infer<typeof userMessage>;
