import type { ChatReply } from '../../llm/index.js';
import {
  badInput,
  beginningOf,
  messageOf,
  nestsTooDeeply,
  newId,
  parseLossless,
  type StageName,
  storableJson,
  storableText,
} from '../../platform/index.js';
import { Message, RunRecord, type RunState } from '../../sessions/index.js';
import { OutputSchema, type ParsedInput } from '../../tools/index.js';
import type { Stages } from '../definitions/agent.js';
import { RunStopped } from '../loop/run-stopped.js';
import { discardText, recordReply, type ValidatedReply } from '../transitions/replies.js';
import { WRITE_OUTPUT } from './prompts.js';

const SCHEMA_CHARS = 64 * 1024;
const MISFIT = 'output';
const FENCED = /^\s*```(?:json)?\s*\n(.*)\n```\s*$/s;

/** For a message's `outputSchema`. Returns it in the one dialect that is stored. */
export function checkOutputSchema(source: unknown): Record<string, unknown> {
  try {
    if (JSON.stringify(source).length > SCHEMA_CHARS) throw new Error(`it may have ${SCHEMA_CHARS} characters`);
    return storableJson(new OutputSchema(source).schema);
  } catch (error) {
    throw badInput(`outputSchema cannot be used: ${messageOf(error)}.`);
  }
}

/**
 * The stages of a run whose answer is to be JSON. Execution does the work, and a last call with no tools writes the answer,
 * as providers' own modes need. Intent is left out, since it could answer only in words.
 */
export function stagesForOutput({ intent, execution, organization }: Stages): Stages {
  const writer = organization.enabled ? organization : { ...execution, name: organization.name, control: undefined };
  return {
    intent: { ...intent, enabled: false },
    execution: { ...execution, showsText: false },
    organization: { ...writer, prompt: WRITE_OUTPUT, showsText: true },
  };
}

export function writesOutput({ run }: RunState, stage: StageName): boolean {
  return stage === 'organization' && Boolean(run.outputSchema);
}

/** Stores the reply as the answer if it fits the schema, and otherwise as a try that the model is told to correct. */
export async function recordOutput(
  record: RunRecord,
  reply: Omit<ValidatedReply, 'calls' | 'controls'>,
): Promise<void> {
  const parsed = await readOutput(reply, record.run.outputSchema);
  if (parsed.ok) record.update({ output: parsed.args });
  else discardText(record);
  const controls = parsed.ok ? [] : [{ id: newId(), index: 0, name: MISFIT, args: {}, result: parsed.problem }];
  recordReply(record, { ...reply, calls: [], controls }, parsed.ok);
}

/** Why that try did not fit. Nothing for any other message. */
export function problemWith(message: Pick<Message, 'controls'> | undefined): string | undefined {
  return message?.controls?.find(({ name }) => name === MISFIT)?.result ?? undefined;
}

async function readOutput(
  { text, truncated }: Pick<ChatReply, 'text' | 'truncated'>,
  schema: unknown,
): Promise<ParsedInput> {
  let value: unknown;
  try {
    value = parseLossless(FENCED.exec(text)?.[1] ?? text);
  } catch (error) {
    const why = truncated ? 'the length limit cut it off' : beginningOf(messageOf(error), 200);
    return { ok: false, problem: storableText(`it is not JSON: ${why}`) };
  }
  if (nestsTooDeeply(value)) return { ok: false, problem: 'it is nested too deeply' };
  const parsed = await new OutputSchema(schema).parse(value);
  if (!parsed)
    throw new RunStopped('OUTPUT_INVALID', 'Checking the answer took too long. Simplify the patterns in outputSchema.');
  return parsed.ok ? parsed : { ok: false, problem: parsed.problem.replaceAll('the arguments:', 'the answer:') };
}
