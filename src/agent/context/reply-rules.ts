import type { ReplyRules } from '../../llm/index.js';
import type { RunState, Turn } from '../../sessions/index.js';
import type { Agent, Stage } from '../definitions/agent.js';
import { type AvailableTools, functionsOf } from '../stages/available-tools.js';
import { BLOCK_TAGS } from './blocks.js';
import type { History } from './load-history.js';

/** Tercet's own, and those in which models write calls. */
const TAGS = [...BLOCK_TAGS, 'tool_call', 'function_call', 'function_calls', 'tool_response', 'tool_result'];
/** The language, and not the end of a file's name. */
const XML = /(?<!\.)\b(?:xml|xsd)\b/i;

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
  const namesLanguage = XML.test(asked) || /(?<!\.)\b(?:html|svg|markup)\b/i.test(asked);
  const asTag = (tag: string) =>
    new RegExp(
      `</?${tag}>|\\b${tag}\\W{1,2}(?:tag|element)s?\\b|\\b(?:tag|element)s? (?:named |called )?\\W?${tag}\\b`,
      'i',
    );
  const unnamed = TAGS.filter(
    (tag) => !(asTag(tag).test(asked) || (namesLanguage && asked.toLowerCase().includes(tag))),
  );
  const wantsAnyDocument = unnamed.length === TAGS.length && XML.test(asked);
  return wantsAnyDocument ? TAGS.filter((tag) => /^(?:tool|function)_/.test(tag)) : unnamed;
}
