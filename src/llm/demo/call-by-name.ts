import { shortened } from '../../platform/index.js';
import type { ChatRequest, ReplyCall } from '../chat.js';
import { parseArguments } from '../parse-arguments.js';
import { type Outcome, parsed, type Turn } from './read-turn.js';

const WISH = /(?:^|\n)(?:please )?call ([\w-]{1,64})(?:(?: with)?\s+(\{.*))?/is;
const NEWS = /^<notice>\n(".*")\n<\/notice>\n(?!\n)/;
const RESULT_CHARS = 2000;

/** The demo model's reply to "Call NAME with {…}", by which a team tries its own tools with no key. Nothing for any other message. */
export function callByName(
  { system, functions }: ChatRequest,
  turn: Turn,
): { text?: string; calls?: ReplyCall[] } | undefined {
  const news = parsed<{ text: string }>(`{"text": ${NEWS.exec(turn.text)?.[1]}}`).text;
  if (typeof news === 'string') return { text: news };

  const [, name, json] = WISH.exec(turn.text) ?? [];
  if (!name) return undefined;
  const made = turn.calls.find(({ tool }) => tool === name);
  if (made) return { text: answerFor(made) };

  const offers = (wanted: string) => functions.some((offered) => offered.name === wanted);
  if (offers(name)) return { calls: [{ name, ...parseArguments(json ?? '{}') }] };
  if (offers('plan') && new RegExp(`^- ${name}[: ]`, 'm').test(system))
    return { calls: [{ name: 'plan', args: { todos: [] } }] };
  // "Call Bo tomorrow" is for the calendar.
  return json || name.includes('_') ? { text: `I have no tool named ${name}, so I did nothing.` } : undefined;
}

function answerFor({ tool, result }: Outcome): string {
  const { code, error, note } = Object(result) as Record<string, unknown>;
  if (typeof code === 'string' && typeof error === 'string') return `${tool} did not succeed. ${error}`;
  if (typeof note === 'string' && note.startsWith('Not done yet.'))
    return `${tool} is not done yet. I will tell you here when it is.`;
  return `${tool} returned:\n\n\`\`\`json\n${shortened(JSON.stringify(result), RESULT_CHARS)}\n\`\`\``;
}
