import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Route } from './route.js';
import { type BodyMessage, type ChatBody, imagesOf, textOf } from './wire.js';

export interface SeenResult {
  tool: string;
  args: unknown;
  /** The card's `data`, or `{ code, error }` for a call that did not succeed. */
  result: unknown;
}

/** A request that the scripted model accepted. */
export interface ModelRequest {
  /** `summary` is the request to summarize older turns, and `title` the one to name a session. */
  stage: 'intent' | 'execution' | 'organization' | 'summary' | 'title';
  model: string;
  system: string;
  /** What the user said in the newest turn, without what Tercet adds to it. */
  text: string;
  /** The names on offer, with `plan` or `update_todos`. */
  functions: string[];
  /** The tools called since the newest turn began, in order. */
  results: SeenResult[];
  /** The URL of every image in the request. */
  images: string[];
  /** 1, or more if the very same request has come before. */
  attempt: number;
  /** Whether the connection closed before the reply was whole. */
  readonly closed: boolean;
  api: Route['api'];
  /** In the shape of Chat Completions, whichever API it came by. */
  body: ChatBody;
  /** The body as it was sent. */
  sent: Record<string, unknown>;
  headers: IncomingHttpHeaders;
  /** With the query string. */
  path: string;
}

const CONTROL_FUNCTIONS = new Set(['plan', 'update_todos', 'search_tools']);
const CONTEXT = '<context>\n';
const BLOCK_END = /<\/(?:context|summary|tool_calls|plan|work|notice|user_memory|attached_document)>\n\n/;

export function viewOf(incoming: IncomingMessage, route: Route, attempt: number, hungUp: AbortSignal): ModelRequest {
  const body = route.asChat();
  const { messages } = body;
  const functions = body.tools?.map((tool) => tool.function.name) ?? [];
  const { text, later } = newestTurn(messages);
  return {
    stage: stageOf(functions, messages, later),
    model: body.model,
    system: messages[0]?.role === 'system' ? textOf(messages[0]) : '',
    text,
    functions,
    results: resultsIn(later).filter(({ tool }) => !CONTROL_FUNCTIONS.has(tool)),
    images: messages.flatMap(imagesOf),
    attempt,
    get closed() {
      return hungUp.aborted;
    },
    api: route.api,
    body,
    sent: route.sent,
    headers: incoming.headers,
    path: incoming.url ?? '',
  };
}

function stageOf(functions: string[], messages: BodyMessage[], later: BodyMessage[]): ModelRequest['stage'] {
  if (functions.includes('plan')) return 'intent';
  if (textOf(messages.at(-1)!).endsWith('</transcript>')) return 'summary';
  if (messages.length === 2 && textOf(messages[1]!).startsWith('<transcript>')) return 'title';
  // A run's last call is offered nothing and must answer, whichever stage makes it.
  const mustAnswer = functions.length === 0 && textOf(later.at(-1)!).includes('<notice>\n');
  const hasWork = later.some((message) => message.role === 'user' && textOf(message).includes('<work>\n'));
  return mustAnswer || hasWork ? 'organization' : 'execution';
}

/** A turn ends in a context block, and may have been joined with the user messages on either side of it. */
function newestTurn(messages: BodyMessage[]): { text: string; later: BodyMessage[] } {
  const users = messages.filter(({ role }) => role === 'user');
  const message = users.findLast((user) => textOf(user).includes(CONTEXT)) ?? users.at(-1)!;
  const whole = textOf(message);
  const end = whole.includes(CONTEXT) ? whole.lastIndexOf(CONTEXT) : whole.length;
  return {
    text: whole.slice(0, end).split(BLOCK_END).at(-1)!.replace(/\n\n$/, ''),
    later: [{ role: 'user', content: whole.slice(end) }, ...messages.slice(messages.indexOf(message) + 1)],
  };
}

function resultsIn(messages: BodyMessage[]): SeenResult[] {
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  return messages.flatMap((message) => {
    if (message.role === 'user') return resultsInText(textOf(message));
    const called = calls.find(({ id }) => id === message.tool_call_id)?.function;
    return called ? [{ tool: called.name, args: parsed(called.arguments), result: resultIn(textOf(message)) }] : [];
  });
}

/** A result is one line of JSON, which a reminder or a note about images may follow. */
function resultIn(text: string): unknown {
  const [line = ''] = text.split('\n\n');
  return parsed(line) === line ? text : parsed(line);
}

function resultsInText(text: string): SeenResult[] {
  return [...text.matchAll(/<tool_calls>\n(.*?)\n<\/tool_calls>/gs)]
    .flatMap((block) => block[1]!.split('\n'))
    .map((line) => JSON.parse(line) as SeenResult)
    .map(({ tool, args, result }) => ({ tool, args, result }));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
