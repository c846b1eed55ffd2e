import type { ReplyRules } from '../../llm/index.js';
import type { RunState, Turn } from '../../sessions/index.js';
import type { Agent, Stage } from '../definitions/agent.js';
import { type AvailableTools, functionsOf } from '../stages/available-tools.js';
import { BLOCK_TAGS } from './blocks.js';
import type { History } from './load-history.js';

/** Tercet's own, and those in which models write calls. */
const TAGS = [...BLOCK_TAGS, 'tool_call', 'function_call', 'function_calls', 'tool_response', 'tool_result'];
const MARKUP_WORDS = /\b(?:xml|html|xsd|svg|markup|tags?|elements?)\b|<\/?\w+>/i;

/** What must not reach the user or the next stage: Tercet's blocks, and calls written as text, unless they were asked for. */
export function replyRules(
  agent: Agent,
  stage: Stage,
  available: AvailableTools,
  state: RunState,
  history: History,
): ReplyRules {
  // The turn before counts too, for "now make it longer".
  const asked = [history.turns.at(-1), state].map((turn?: Turn) => turn?.messages[0]?.text ?? '').join('\n');
  const functions = [...agent.tools.forStage('execution'), ...(state.run.clientTools ?? []), ...functionsOf(available)];
  const names = new Set([...functions.map(({ name }) => name), 'plan', 'update_todos']);
  const wantsToSeeCall = /\b(?:json|example|syntax)\b/i.test(asked);
  return {
    hiddenTags: hiddenTags(asked),
    hiddenCalls: [...names].filter((name) => !(wantsToSeeCall && asked.includes(name))),
    // Ollama drops a call of a function that was not offered, and sends nothing. From intent that means "use a tool".
    mayBeEmpty: stage.name === 'intent',
  };
}

function hiddenTags(asked: string): string[] {
  if (!MARKUP_WORDS.test(asked)) return TAGS;
  const unnamed = TAGS.filter((tag) => !asked.toLowerCase().includes(tag));
  const wantsAnyDocument = unnamed.length === TAGS.length && /\b(?:xml|xsd)\b/i.test(asked);
  return wantsAnyDocument ? TAGS.filter((tag) => /^(?:tool|function)_/.test(tag)) : unnamed;
}
