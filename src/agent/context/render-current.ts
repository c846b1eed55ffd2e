import type { ChatMessage } from '../../llm/index.js';
import type { StageName } from '../../platform/index.js';
import { type RunState, showTodo } from '../../sessions/index.js';
import { isInvalid } from '../calls/call-results.js';
import { citableIn } from '../documents/sources.js';
import type { AvailableTools } from '../stages/available-tools.js';
import { problemWith } from '../stages/output.js';
import { ANSWER_NOW, CITE, CORRECT_THE_CALL, FIT_THE_SCHEMA, GO_ON_OR_FINISH, REPORT_NOW } from '../stages/prompts.js';
import { block, escaped } from './blocks.js';
import { gistOf, renderMessage } from './render-turn.js';

/** The run at hand: the request, what earlier stages did, what they hand over, and then the stage's own replies. */
export function renderCurrent(state: RunState, stage: StageName, available: AvailableTools): ChatMessage[] {
  const earlier = state.messages.filter((message) => message.stage !== stage);
  const own = state.messages.filter((message) => message.stage === stage);
  const handOver = handOverTo(stage, state);
  return [
    ...earlier.flatMap((message) => renderMessage(state, message, available)),
    ...(handOver ? [{ role: 'user' as const, text: handOver }] : []),
    ...own.flatMap((message) => {
      const rendered = renderMessage(state, { ...message, text: message.notes ?? message.text }, available);
      const problem = problemWith(message);
      if (problem)
        return [
          ...rendered,
          { role: 'user' as const, text: `That does not fit: ${escaped(problem)}. Send the whole JSON again.` },
        ];
      if (stage !== 'execution' || !wasHandedNoPlan(state)) return rendered;
      const wasInvalid = state.calls.some((call) => call.messageId === message.id && isInvalid(call));
      return withReminder(rendered, wasInvalid ? CORRECT_THE_CALL : GO_ON_OR_FINISH);
    }),
  ];
}

/** A request that ends in a block gets a block for an answer from a small model, so it ends with the question again. */
export function closingOf(state: RunState): string {
  const closing = state.messages[0]?.role === 'SYSTEM' ? REPORT_NOW : `${ANSWER_NOW} ${escaped(gistOf(state))}`;
  return citableIn(state)?.sources.length && !state.run.outputSchema ? `${closing}\n${CITE}` : closing;
}

/** A model that could not write a plan does not see when it is finished either, and calls on and on. */
function wasHandedNoPlan({ messages, todos }: RunState): boolean {
  return todos.length === 0 && messages.some(({ stage }) => stage === 'intent');
}

/** It follows the last result, since a message of its own would end the turn for a reasoning model. */
function withReminder(reply: ChatMessage[], reminder: string): ChatMessage[] {
  const last = reply.at(-1);
  return last?.role === 'tool' ? reply.with(-1, { ...last, text: `${last.text}\n\n${reminder}` }) : reply;
}

function handOverTo(stage: StageName, state: RunState): string | undefined {
  const todos = state.todos.map(showTodo).map(({ key, title, status }) => ({ id: key, title, status }));
  if (stage === 'organization') {
    const { messages, run } = state;
    const notes = messages.flatMap((message) => (message.stage !== stage && message.notes) || []).join('\n\n');
    const format = run.outputSchema ? `\n${FIT_THE_SCHEMA} ${escaped(run.outputSchema)}` : '';
    return `${block('work', { todos, notes })}\n\n${closingOf(state)}${format}`;
  }
  // If intent has spoken, even an empty plan is needed, or the request would end in the assistant's own words.
  const spoke = state.messages.some((message) => message.stage === 'intent' && message.text !== '');
  if (stage === 'intent' || (todos.length === 0 && !spoke)) return undefined;
  // With no statuses, the block stays the same from one call to the next.
  return block(
    'plan',
    todos.map(({ id, title }) => ({ id, title })),
  );
}
