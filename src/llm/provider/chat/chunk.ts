/** What providers really stream, which is looser than the SDK's types: any field may be missing or null. */
export interface Chunk {
  choices?: { delta?: Delta | null; finish_reason?: string | null; error?: unknown }[] | null;
  usage?: ChunkUsage | null;
}

export interface ChunkUsage {
  prompt_tokens?: unknown;
  completion_tokens?: unknown;
  total_tokens?: unknown;
  prompt_tokens_details?: { cached_tokens?: unknown } | null;
  completion_tokens_details?: { reasoning_tokens?: unknown } | null;
  /** DeepSeek's name for cached tokens. */
  prompt_cache_hit_tokens?: unknown;
}

export interface Delta {
  content?: string | { type?: string; text?: string; thinking?: unknown }[] | null;
  refusal?: string | null;
  tool_calls?: CallDelta[] | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  extra_content?: unknown;
}

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: unknown;
}

export interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
  [field: string]: unknown;
}
