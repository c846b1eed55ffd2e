import type { ChatRequest, RequestUsage } from '../chat.js';
import { estimateTokens, textTokens } from '../estimate-tokens.js';
import { countOf } from './reply/finish-reply.js';
import type { RawReply } from './wire-format.js';

/** What had come of a request when it ended. */
export interface Received {
  /** Whether the provider answered with an error, or could not be reached. Neither is paid for. */
  refused: boolean;
  /** The text so far, and the arguments of its calls. */
  output: string;
  reported: RawReply['usage'];
}

/** A provider is paid for a reply that was cut off or cancelled too, but says how much only at the end. */
export function usageOfRequest(
  request: ChatRequest,
  { refused, output, reported }: Received,
): Omit<RequestUsage, 'at' | 'model' | 'outcome'> {
  const [inputTokens, outputTokens] = refused ? [0, 0] : [countOf(reported.input), countOf(reported.output)];
  return {
    inputTokens: inputTokens ?? estimateTokens(request),
    outputTokens: outputTokens ?? textTokens(output),
    cachedInputTokens: countOf(reported.cachedInput) ?? 0,
    reasoningTokens: countOf(reported.reasoning) ?? 0,
    estimated: inputTokens === null || outputTokens === null,
  };
}
