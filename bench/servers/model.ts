// The scripted model: chat completions that cost as little as they can, and that refuse a contender which cuts a corner.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { answerOf, CHUNK_CHARS, CHUNKS, MODEL, PACE_MS, question, STALLED_QUESTION, TOOL } from '../workload.ts';
import { listen } from './listen.ts';

interface Message {
  role: string;
  content: string | { text?: string }[] | null;
}

interface Request {
  messages: Message[];
  tools?: { function: { name: string } }[];
}

export interface Booking {
  modelCalls: number;
  bookedAt?: number;
}

const bookings = new Map<string, Booking>();
const streams = new Map<number, string[]>();
/** The harness sends it again by itself, to learn how much of the time is the model's. */
let lastRequest = '';
let idsMade = 0;
let slowAnswers = 0;

const textOf = ({ content }: Message) =>
  Array.isArray(content) ? content.map((part) => part.text).join('') : (content ?? '');

const ENVELOPE = { object: 'chat.completion.chunk', created: 0, model: MODEL };
/** All but the beginning, which has the reply's id. LangGraph takes two replies with one id for the same message. */
const frame = (fields: object) => `${JSON.stringify({ ...ENVELOPE, ...fields }).slice(1)}\n\n`;
const delta = (delta: object, finish_reason: string | null = null) =>
  frame({ choices: [{ index: 0, delta, finish_reason }] });
// As much as a long conversation has. Told less than it sent, Tercet would warn at each turn of a prompt that was cut.
const USAGE = frame({
  choices: [],
  usage: { prompt_tokens: 30_000, completion_tokens: CHUNKS, total_tokens: 30_000 + CHUNKS },
});
const ending = (reason: string) => [delta({}, reason), USAGE];

function answer(turn: number): string[] {
  let frames = streams.get(turn);
  if (frames) return frames;
  frames = Array.from({ length: CHUNKS }, (_, index) => {
    const content = answerOf(turn).slice(index * CHUNK_CHARS, (index + 1) * CHUNK_CHARS);
    return delta(index === 0 ? { role: 'assistant', content } : { content });
  });
  streams.set(turn, (frames = [...frames, ...ending('stop')]));
  return frames;
}

function calls(byName: Record<string, object>): string[] {
  const tool_calls = Object.entries(byName).map(([name, args], index) => ({
    index,
    id: `call_${(idsMade += 1)}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }));
  return [delta({ role: 'assistant', tool_calls }), ...ending('tool_calls')];
}

function checkHistory({ messages }: Request, turn: number): void {
  const said = messages.filter(({ role }) => role === 'user' || role === 'assistant').map(textOf);
  const isWhole = (one: string, index: number) =>
    index % 2 === 0 ? one.startsWith(question(index / 2 + 1)) : one === answerOf((index + 1) / 2);
  if (said.length !== 2 * turn - 1 || !said.every(isWhole)) {
    throw new Error(`Turn ${turn} came with ${said.length} messages, which are not the whole conversation.`);
  }
}

function book({ messages, tools = [] }: Request, reference: string): string[] {
  const booking = bookings.get(reference) ?? { modelCalls: 0 };
  bookings.set(reference, booking);
  booking.modelCalls += 1;
  const told = messages
    .filter(({ role }) => role !== 'system')
    .map(textOf)
    .join('\n');
  const bookedAt = /"ok-(\d+)"/.exec(told)?.[1];
  // Told that the outcome is unknown, it answers too, and does not call again.
  if (bookedAt !== undefined || /OUTCOME_UNKNOWN|interrupted/i.test(told)) {
    booking.bookedAt = Number(bookedAt ?? 0);
    return answer(1);
  }
  const offers = (name: string) => tools.some((tool) => tool.function.name === name);
  if (offers('plan')) return calls({ plan: { todos: ['Reserve the table'] } });
  if (!offers(TOOL.name)) throw new Error('The booking came with neither the tool nor its result.');
  const planned = messages.some((message) => message.role === 'user' && textOf(message).includes('<plan>'));
  const closing = planned && { update_todos: { updates: [{ id: '1', status: 'completed' }] } };
  return calls({ [TOOL.name]: { reference }, ...closing });
}

function replyTo(body: string): { frames: string[]; paced?: boolean } {
  const request = JSON.parse(body) as Request;
  const asked = request.messages.filter(({ role }) => role === 'user').map(textOf);
  const reference = /^Booking (\S+):/.exec(asked[0] ?? '')?.[1];
  if (reference) return { frames: book(request, reference) };
  // Every contender offers a tool with a question, so this is Tercet asking for a summary.
  if (!request.tools?.length) return { frames: answer(0) };

  lastRequest = body;
  const [, kind, turn = '1'] = /^(Question|Follow-up|Slowly) ?(\d+)?:/.exec(asked.at(-1) ?? '') ?? [];
  if (!kind) throw new Error(`There is no script for ${JSON.stringify(asked.at(-1)?.slice(0, 100))}.`);
  if (kind === 'Slowly') slowAnswers += 1;
  if (kind === 'Question') checkHistory(request, Number(turn));
  return { frames: answer(Number(turn)), paced: kind === 'Slowly' };
}

function send(response: ServerResponse, frames: string[], paced = false): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const beginning = `data: {"id":"chatcmpl-${(idsMade += 1)}",`;
  const rest = frames.values();
  const write = () => {
    for (let next = rest.next(); !next.done; next = rest.next()) {
      response.write(beginning + next.value);
      if (paced) return void setTimeout(write, PACE_MS);
    }
    response.end('data: [DONE]\n\n');
  };
  write();
}

async function handle(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
  const [, route, reference = ''] = request.url?.split('/') ?? [];
  if (route === 'last-request') return response.end(lastRequest);
  if (route === 'slow-answers') return response.end(String(slowAnswers));
  if (route === 'bookings') return response.end(JSON.stringify(bookings.get(reference) ?? { modelCalls: 0 }));
  const body = await text(request);
  if (body.includes(STALLED_QUESTION))
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  const { frames, paced } = replyTo(body);
  return send(response, frames, paced);
}

listen(
  createServer((request, response) => {
    handle(request, response).catch((error: unknown) => {
      response.writeHead(400, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { message: String(error) } }));
    });
  }),
);
