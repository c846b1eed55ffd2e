import { type ChatModel, type ChatOptions, type ChatReply, type ChatRequest, ModelError } from '../../llm/index.js';
import { differences, match, partsOf, withNewIds } from './compare-requests.js';
import type { Exchange, RecordedTrial } from './recording-file.js';

/** For the tools' own delays, beyond the time that the trial has taken. */
const SLACK_MS = 5000;

/** Stands between one trial and its models. */
export interface Tape {
  /** The time that the model is told, unless the scenario has its own. */
  readonly now: string;
  /** Why the recording does not fit the trial, once that is known. */
  readonly problem?: string | undefined;
  reply(model: ChatModel, stage: string, request: ChatRequest, options: ChatOptions): Promise<ChatReply>;
}

export class RecordingTape implements Tape, RecordedTrial {
  readonly now = new Date().toISOString();
  readonly exchanges: Exchange[] = [];

  async reply(model: ChatModel, stage: string, request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    // It stays so if the trial ends first.
    const error = { code: 'MODEL_FAILED' as const, message: 'The recorded trial ended before this reply came.' };
    const exchange: Exchange = { stage, at: Date.now(), request: partsOf(request), outcome: { error } };
    this.exchanges.push(exchange);
    try {
      const reply = await model.reply(request, options);
      const { replay: _providerState, ...kept } = reply;
      exchange.outcome = { reply: kept };
      return reply;
    } catch (failure) {
      if (failure instanceof ModelError)
        exchange.outcome = { error: { code: failure.code, message: failure.message, reason: failure.reason } };
      throw failure;
    }
  }
}

/** It never calls the model. Children work side by side, so a request may take any reply that is left. */
export class ReplayTape implements Tape {
  readonly now: string;
  problem: string | undefined;
  private readonly left: Exchange[];
  private readonly began = Date.now();

  constructor(
    recorded: RecordedTrial,
    private readonly timeZone: string,
    /** What to do about a difference. */
    private readonly advice: string,
  ) {
    this.now = recorded.now;
    this.left = [...recorded.exchanges];
  }

  async reply(_model: ChatModel, stage: string, request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const sent = partsOf(request);
    const candidates = this.left.filter((exchange) => exchange.stage === stage);
    for (const exchange of this.problem ? [] : candidates) {
      const slackMs = exchange.at - Date.parse(this.now) + (Date.now() - this.began) + SLACK_MS;
      const ids = match(exchange.request, sent, {
        recordedAt: exchange.at,
        replayedAt: Date.now(),
        slackMs,
        timeZone: this.timeZone,
      });
      if (!ids) continue;
      this.left.splice(this.left.indexOf(exchange), 1);
      const { outcome } = exchange;
      if ('error' in outcome) throw new ModelError(outcome.error.code, outcome.error.message, outcome.error.reason);
      const reply = withNewIds(outcome.reply, ids);
      if (reply.text) options.onText?.(reply.text);
      return { ...reply, replay: null };
    }
    const lines = candidates[0]
      ? [`the request of the ${stage} stage is not the recorded one:`, ...differences(candidates[0].request, sent)]
      : [`the recording has no more replies of the ${stage} stage.`];
    this.problem ??= [...lines, this.advice].join('\n      ');
    throw new ModelError('MODEL_FAILED', 'The recording has no reply to this request.');
  }
}
