import { stringify } from 'yaml';
import { beginningOf } from '../../platform/index.js';
import type { Approval, Run, ToolCall } from '../../sessions/index.js';

export interface ExportedTurn {
  run: Run;
  text: string;
  isNotice: boolean;
  attachments: { name: string; base64: string }[];
  calls: ToolCall[];
  answer: string;
  wasHidden?: boolean;
}

export interface ExportedRun {
  run: Run;
  turn: ExportedTurn;
  history: ExportedTurn[];
  /** Whose results are to be canned, in order. */
  calls: ToolCall[];
  questions: (Pick<Approval, 'status' | 'editedArgs' | 'reason'> & { tool: string })[];
  leftOut: string[];
}

const NAME_CHARS = 60;
const QUOTED_CHARS = 1000;
const TAKEN_BACK = '(A message that the user took back. What was done for it was not undone.)';
const NOT_CANNED = 'The run that this scenario was made from did not call this tool, so there is no result for it.';

/** A suite of one scenario, which expects nothing yet. */
export function writeScenario(exported: ExportedRun): string {
  const { run, turn, history, calls } = exported;
  const { userId, tenantId, admin, roles, attributes } = run.caller;
  const tools = new Map<string, object[]>();
  for (const call of calls) tools.set(call.name, [...(tools.get(call.name) ?? []), outcomeOf(call)]);
  const scenario = {
    name: `${beginningOf(turn.text.replace(/\s+/g, ' ').trim(), NAME_CHARS)} (${run.id.slice(-8)})`.trim(),
    now: run.sentAt.toISOString(),
    timeZone: run.timeZone,
    locale: run.locale,
    agent: run.agent,
    caller: { userId, tenantId, admin, roles, attributes },
    history: someOf(history.map(pastTurnOf)),
    tools: { ...Object.fromEntries(tools), '*': { error: NOT_CANNED } },
    steps: stepsOf(exported),
  };
  const comments = headerOf(exported).map((line) => `# ${line}`.trim());
  // YAML 1.1 quotes more: "<<", which a suite reads as a merge, and what other readers take for a date or a boolean.
  return `${comments.join('\n')}\n\n${stringify({ scenarios: [scenario] }, { lineWidth: 120, aliasDuplicateObjects: false, compat: 'yaml-1.1' })}`;
}

function headerOf({ run, turn, leftOut }: ExportedRun): string[] {
  // A line break in a user's text must not end the comment.
  const quoted = (text: string) =>
    JSON.stringify(beginningOf(text, QUOTED_CHARS)).replace(/[\u007f-\u009f\u2028\u2029]/g, ' ');
  const missing = [...leftOut, ...(run.clientTools ?? []).map(({ name }) => `the client's tool ${name}`)];
  return [
    "THIS FILE HOLDS A USER'S DATA: their messages, files, identity and tool results. Take out what you may not keep before",
    'you share or commit it. Erasing the user does not reach it.',
    '',
    `Made from the run ${run.id}, which is ${run.status}.`,
    ...(turn.answer ? [`Its answer: ${quoted(turn.answer)}`] : []),
    ...(run.error ? [`Its error: ${quoted(run.error.message)}`] : []),
    ...(run.rating ? [`Rated ${run.rating}${run.ratingComment ? `: ${quoted(run.ratingComment)}` : '.'}`] : []),
    ...(missing.length > 0 ? [`Left out: ${missing.map(quoted).join(', ')}.`] : []),
    '',
    'It expects nothing of the answer yet. Say under the last "expect" what a right one has, with answer, calls or judge.',
  ];
}

function messageOf({ text, isNotice, run, attachments }: ExportedTurn): object {
  return { [isNotice ? 'notice' : 'say']: text, context: run.context ?? undefined, attachments: someOf(attachments) };
}

function pastTurnOf(turn: ExportedTurn): object {
  const { run, answer, wasHidden } = turn;
  const calls = turn.calls.map((call) => ({
    name: call.name,
    args: call.args,
    status: call.status,
    ...outcomeOf(call),
  }));
  const now = run.sentAt.toISOString();
  if (wasHidden) return { say: TAKEN_BACK, now, calls };
  const status = run.status === 'FAILED' || run.status === 'CANCELLED' ? run.status : undefined;
  const isEmpty = turn.text.trim() === '' && turn.attachments.length === 0;
  return {
    ...messageOf(isEmpty ? { ...turn, text: '(An attachment.)' } : turn),
    now,
    calls: someOf(calls),
    answer: answer || undefined,
    status,
  };
}

function outcomeOf({ status, card }: ToolCall): object {
  const { type, data, text } = card!;
  if (type === 'error_card.v1' && (status === 'FAILED' || status === 'OUTCOME_UNKNOWN'))
    return { error: text || status };
  return type === 'json_card.v1' ? { result: data } : { card: { type, data, text } };
}

/** It goes as far as the user's decisions went. */
function stepsOf({ run, turn, questions }: ExportedRun): object[] {
  const undecided = questions.findIndex(({ status }) => status === 'PENDING' || status === 'CANCELLED');
  const decisions = questions
    .slice(0, undecided < 0 ? undefined : undecided)
    .map(({ tool, status, editedArgs, reason }) => {
      if (status !== 'APPROVED') return { reject: reason ?? true, tool };
      return editedArgs ? { edit: editedArgs, tool } : { approve: true, tool };
    });
  const steps = [{ ...messageOf(turn), outputSchema: run.outputSchema ?? undefined }, ...decisions];
  return [
    ...steps.slice(0, -1),
    { ...steps.at(-1), expect: { status: undecided < 0 ? 'COMPLETED' : 'AWAITING_APPROVAL' } },
  ];
}

function someOf<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}
