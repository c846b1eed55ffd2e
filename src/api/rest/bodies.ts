import { z } from 'zod';
import { listOf, type Schema } from '../../platform/index.js';
import { standingTerms } from '../standing-terms.js';

// Only the shape is checked here. The commands check the values, the same way for every transport.

const text = z.string().nullish();
const json = z.unknown().optional();

const clientTool = z.object({ name: z.string(), description: z.string(), parameters: json });
const answer = z.object({ toolCallId: z.string(), result: json, error: text });

export const startBody = z.object({
  text: z.string().describe('May be empty when there are attachments.'),
  sessionId: text.describe('Omit to start a session.'),
  agent: text.describe("Defaults to the session's last one, then to default."),
  attachmentIds: listOf(z.string()).nullish(),
  timeZone: text.describe("IANA name. Defaults to the session's last one, then UTC."),
  locale: text.describe("BCP 47. Defaults to the session's last one, then en."),
  context: json.describe('What the app knows now. The model gets it as data in this turn.'),
  requestId: text.describe('Your own key. Sending it again returns the same run.'),
  replaceRunId: text.describe("Makes this an edit of that run's message. That turn and those after it are hidden."),
  whenBusy: z.enum(['QUEUE', 'REPLACE', 'REJECT']).default('QUEUE'),
  clientTools: listOf(clientTool).nullish(),
  outputSchema: json.describe('A JSON Schema of an object, which the output of the run will fit.'),
}) satisfies z.ZodType<Schema.StartRunInput>;

// Strict, or a misspelt editedArgs would approve the call unedited.
export const verdict = z.strictObject({
  approve: z.boolean(),
  editedArgs: json.describe("Replaces the proposed arguments; checked against the tool's schema."),
  reason: text.describe('Told to the model.'),
  standing: standingTerms.nullish().describe('Also allows later calls of this tool, if the approval has mayStand.'),
});

export const decisionsBody = z.strictObject({ decisions: listOf(verdict.extend({ approvalId: z.string() })) });

export const answersBody = z.object({ answers: listOf(answer) });

export const ratingBody = z.strictObject({
  rating: z.enum(['UP', 'DOWN']).nullable().describe('Null takes it back.'),
  comment: text,
});

export const titleBody = z.strictObject({ title: z.string() });

export const START_FIELDS = Object.keys({ ...startBody.shape, ...clientTool.shape });
export const ANSWER_FIELDS = Object.keys(answer.shape);
