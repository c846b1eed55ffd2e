import type { ChatReply, ChatRequest } from '../chat.js';

/** Tokenizers fit about four characters of prose into a token, and fewer of anything else. */
const CHARS_PER_TOKEN = 4;
/** Below this, what templates add and leave out is as large as the text. */
const SMALLEST_LOSS = 400;

/** Some servers drop what does not fit their window with no error. The count that they report is the only sign. */
export function cutPromptWarning({ system, messages }: ChatRequest, { model, inputTokens }: ChatReply) {
  const chars = messages.reduce((sum, { text }) => sum + text.length, system.length);
  const sent = Math.round(chars / CHARS_PER_TOKEN);
  if (!inputTokens || inputTokens > sent * 0.6 || sent - inputTokens < SMALLEST_LOSS) return undefined;
  return (
    `"${model}" reported ${inputTokens} input tokens for a request of about ${sent}, so its server has probably cut ` +
    "the prompt. Raise the server's window (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower limits.contextTokens."
  );
}
