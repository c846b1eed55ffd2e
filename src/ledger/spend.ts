import type { Owner } from '../auth/index.js';
import type { Price, StageName } from '../platform/index.js';

/** One request to a model or a speech engine. It holds no word of the conversation. */
export interface Spend extends Owner {
  /** When the request was sent. */
  at: Date;
  runId: string | null;
  /** Empty for a transcription or an embedding. */
  agent: string;
  purpose: StageName | 'summary' | 'title' | 'transcription' | 'embedding';
  model: string;
  outcome: 'succeeded' | 'failed' | 'cancelled';
  inputTokens: number;
  outputTokens: number;
  cachedInputTokens: number;
  reasoningTokens: number;
  audioMs: number;
  /** The provider did not report its tokens, so they were worked out from the text. */
  estimated: boolean;
}

export interface SpendEntry extends Spend {
  id: string;
  /** Null if the model has no price. */
  cost: number | null;
}

export const SPEND_COLUMNS = `id, at, "tenantId", "userId", "runId", agent, purpose, model, outcome, "inputTokens",
  "outputTokens", "cachedInputTokens", "reasoningTokens", "audioMs", estimated, cost`;

/** For a parameter that holds entries as JSON. One that is written twice counts once. */
export const insertSpend = (parameter: string): string => `
  INSERT INTO tercet.new_spend (${SPEND_COLUMNS})
  SELECT ${SPEND_COLUMNS} FROM json_populate_recordset(NULL::tercet.new_spend, ${parameter}) ON CONFLICT DO NOTHING`;

export function costOf(spend: Spend, { input = 0, cachedInput = input, output = 0, audioMinute = 0 }: Price): number {
  const cached = Math.min(spend.cachedInputTokens, spend.inputTokens);
  const forTokens = (spend.inputTokens - cached) * input + cached * cachedInput + spend.outputTokens * output;
  return Number((forTokens / 1_000_000 + (spend.audioMs / 60_000) * audioMinute).toFixed(12));
}
