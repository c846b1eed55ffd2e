import { z } from 'zod';
import { listOf, parseInput, type Schema } from '../../platform/index.js';
import { standingTerms } from '../standing-terms.js';
import { clientTools, label, messageId, threadName } from '../threads/fields.js';
import type { Part } from '../threads/message-sender.js';
import type { Received } from './chunk-writer.js';

// A request holds the client's whole copy of the conversation. Only what is news is checked, and nothing else is believed.

const MOST_PARTS = 10_000;

export const uiMessage = z.object({
  id: z.string(),
  role: z.string(),
  parts: z.unknown().optional(),
  metadata: z.unknown().optional(),
});

export const chatRequest = z.object({
  id: threadName.describe("Your name for the conversation, which its first message makes, or a session's id."),
  messages: listOf(uiMessage).describe(
    'Only a new or edited message, decisions and the results of client tools are read.',
  ),
  trigger: z.enum(['submit-message', 'regenerate-message']).default('submit-message'),
  messageId: z.string().nullish(),

  agent: z.string().nullish().describe("Defaults to the conversation's last one, then to default."),
  timeZone: z.string().nullish(),
  locale: z.string().nullish(),
  context: z.unknown().optional().describe('What the app knows now. The model gets it as data in this turn.'),
  clientTools,
  replaceMessageId: messageId.nullish().describe('For a client that gives an edited message a new id: the old one.'),
  approvals: z
    .record(z.string(), z.strictObject({ editedArgs: z.unknown().optional(), standing: standingTerms.nullish() }))
    .nullish()
    .describe('By approval id: more about a decision that a part holds.'),
});

export type ChatRequest = z.infer<typeof chatRequest>;
export type SentMessage = z.infer<typeof uiMessage>;

const parts = listOf(z.looseObject({ type: z.string() }), MOST_PARTS);
const userMessage = z.object({ id: messageId, parts });
const ours = z
  .object({ tercet: z.object({ attachmentId: label, messageId: label }) })
  .optional()
  .catch(undefined);
const filePart = z.object({
  type: z.literal('file'),
  url: z.string(),
  mediaType: label,
  filename: label,
  providerMetadata: ours,
});
const decision = z.object({ id: z.string(), approved: z.boolean(), reason: z.string().nullish() });

export function readUserMessage(messages: SentMessage[], index: number): { id: string; parts: Part[] } {
  const { id, parts: sent } = parseInput(messages[index], userMessage, ['messages', index]);
  const read = sent
    .filter(({ type }) => !type.startsWith('data-'))
    .map((part): Part => {
      if (part.type === 'text' && typeof part.text === 'string') return part.text;
      const file = filePart.safeParse(part).data;
      const attachmentId = file?.providerMetadata?.tercet.attachmentId;
      if (attachmentId) return { type: 'file', value: attachmentId };
      return file && { type: 'url', value: file.url, mimeType: file.mediaType, name: file.filename };
    });
  return { id, parts: read };
}

export interface Reply {
  runId: string;
  decisions: Schema.DecisionInput[];
  answers: Schema.ClientToolAnswerInput[];
  received: Received;
}

/** An assistant message as the client has it. Of its decisions and answers, only those that its run waits for will count. */
export function readReply({ messages, approvals }: ChatRequest, index: number): Reply {
  const message = messages[index]!;
  const reply: Reply = {
    runId: message.id,
    decisions: [],
    answers: [],
    received: { keys: new Set(), texts: new Map(), decided: new Map() },
  };
  const { keys, texts, decided } = reply.received;
  parseInput(message.parts ?? [], parts, ['messages', index, 'parts']).forEach((part, at) => {
    const { toolCallId, state, text, sourceId } = part;
    const textId = typeof text === 'string' && ours.parse(part.providerMetadata)?.tercet.messageId;
    if (textId) texts.set(textId, (texts.get(textId) ?? 0) + text.length);
    if (typeof sourceId === 'string') keys.add(sourceId);
    if (typeof toolCallId !== 'string') return;

    keys.add(toolCallId);
    const isOwn = part.providerExecuted !== true;
    if (isOwn && state === 'output-available') reply.answers.push({ toolCallId, result: part.output });
    if (isOwn && state === 'output-error')
      reply.answers.push({ toolCallId, error: label.parse(part.errorText) || 'It failed.' });
    if (state !== 'approval-responded') return;
    const { id, approved, reason } = parseInput(part.approval, decision, ['messages', index, 'parts', at, 'approval']);
    decided.set(toolCallId, part.input);
    reply.decisions.push({ ...approvals?.[id], approvalId: id, approve: approved, reason });
  });
  return reply;
}
