import { storableText } from '../../../platform/index.js';
import type { ChatReply, ReplyCall } from '../../chat.js';
import { parseArguments } from '../../parse-arguments.js';
import { ProviderFault } from '../provider-fault.js';
import type { RawCall, RawReply } from '../wire-format.js';
import type { AnswerText } from './answer-text.js';

/** The finish reason of a stream that was properly ended, by a server that gives none. */
export const UNSTATED = 'unstated';

// The three APIs' finish reasons, and those that gateways pass on from the providers behind them.
const WHOLE = /^(stop|end_turn|stop_sequence|tool_calls|tool_use|function_call|completed|eos|unstated)$/i;
const LENGTH = /length|max_(output_)?tokens|token_limit|context_window/i;
const FILTERED = /content.?filter|refusal|safety|recitation|prohibited|blocklist|spii|sensitive|guardrail/i;
const FAILED = /error|fail|malformed|unexpected|abort|cancel|time.?out|insufficient|incomplete|pause/i;

const CUT_OFF = 'The reply reached its length limit inside this call, so it was not run. Send less in one call.';

/** Judges a reply whose stream is over. One that simply holds nothing is returned: that may have a meaning. */
export function finishReply(raw: RawReply, answer: AnswerText): Omit<ChatReply, 'model' | 'replay'> {
  const { finishReason: reason, usage } = raw;
  const truncated = reason !== undefined && LENGTH.test(reason);
  const calls = raw.calls.map((call, at) => callOf(call, truncated && at === raw.calls.length - 1));
  // A gateway whose upstream broke off may still end its own stream properly.
  if (reason === undefined || (reason === UNSTATED && calls.at(-1)?.problem)) {
    throw new ProviderFault('retryable', 'its stream ended before the reply was whole');
  }
  if (FILTERED.test(reason)) throw new ProviderFault('filtered', "the provider's content filter stopped the reply");

  answer.end();
  const isEmpty = !answer.text && calls.length === 0;
  if (truncated && isEmpty) {
    const advice = 'Raise maxTokens, or lower reasoningEffort';
    throw new ProviderFault('settings', `it reached its limit of output tokens before it began to answer. ${advice}`);
  }
  if (!truncated && (FAILED.test(reason) || (isEmpty && !WHOLE.test(reason)))) {
    throw new ProviderFault(isEmpty ? 'empty' : 'retryable', `it gave up on the reply (${reason})`);
  }
  return {
    text: answer.text,
    calls,
    truncated,
    inputTokens: countOf(usage.input),
    outputTokens: countOf(usage.output),
    cachedInputTokens: countOf(usage.cachedInput),
    reasoningTokens: countOf(usage.reasoning),
  };
}

function callOf({ name, pieces }: RawCall, cutOff: boolean): ReplyCall {
  return { name: storableText(name), ...(cutOff ? { args: {}, problem: CUT_OFF } : argumentsOf(pieces)) };
}

/** Gateways put `{}` around the arguments, repeat them at the end, or send all so far in each piece. */
function argumentsOf(pieces: string[]): Pick<ReplyCall, 'args' | 'problem'> {
  const joined = parseArguments(pieces.join(''));
  if (!joined.problem) return joined;

  const real = pieces.filter((piece, at) => piece && (at === 0 || at < pieces.length - 1 || piece !== '{}'));
  const bare = parseArguments(real.join('').replace(/^\s*\{\s*\}\s*(?=\{)/, ''));
  if (!bare.problem) return bare;

  const last = real.at(-1)!;
  const isRepeat = real.slice(0, -1).join('') === last || real.every((piece) => last.startsWith(piece));
  return isRepeat ? parseArguments(last) : joined;
}

export function countOf(tokens: unknown): number | null {
  return typeof tokens === 'number' && tokens >= 0 && tokens < 2 ** 31 ? Math.round(tokens) : null;
}
