import { Logger } from '@nestjs/common';
import {
  beginningOf,
  isLongEnough,
  type ModelSettings,
  storableJson,
  storableText,
  withoutSecrets,
} from '../../platform/index.js';
import type { ChatModel, ChatOptions, ChatReply, ChatRequest, RequestUsage } from '../chat.js';
import { cutPromptWarning } from './cut-prompt.js';
import type { OpenResponse } from './plain-fetch.js';
import { ProviderFault } from './provider-fault.js';
import { authorOf, hasSignedReasoning, withoutReplay, withOwnReplays } from './provider-state.js';
import { AnswerText } from './reply/answer-text.js';
import { finishReply } from './reply/finish-reply.js';
import { readStream } from './reply/read-stream.js';
import { usageOfRequest } from './request-usage.js';
import { orderHistory } from './request/order-history.js';
import { type ModelTimeouts, StreamTimer } from './stream-timer.js';
import { loadWireFormat, type RawReply, type WireFormat } from './wire-format.js';

const LONGEST_MESSAGE = 400;

/** One try at one endpoint, on any API. It fails with a `ProviderFault` that holds no secret. */
export class ProviderModel implements ChatModel {
  readonly name: string;
  private readonly logger = new Logger('Model');
  private readonly author: string;
  private readonly format: Promise<WireFormat>;

  constructor(
    private readonly settings: ModelSettings,
    private readonly timeouts: ModelTimeouts,
  ) {
    this.name = settings.model;
    this.author = authorOf(settings);
    // Begun here, so that neither the start nor the first message waits for the SDK to load.
    this.format = loadWireFormat(settings);
    this.format.catch(() => undefined);
  }

  async reply(request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const format = await this.format;
    const messages = orderHistory(withOwnReplays(request.messages, this.author), {
      calls: request.functions.length > 0,
      images: this.settings.images !== 'none',
      imagesInResults: format.imagesInResults,
    });
    const ordered = { ...request, messages };

    const reply = await this.replyInAnyMode(format, ordered, options).catch((error: unknown) => {
      throw error instanceof ProviderFault ? this.showable(error) : error;
    });
    const warning = cutPromptWarning(ordered, reply);
    if (warning) this.logger.warn(warning);
    return reply;
  }

  /** Many servers and models have no mode for structured output, or refuse a schema. The prompt asks for it too. */
  private async replyInAnyMode(format: WireFormat, request: ChatRequest, options: ChatOptions) {
    const first = watchingForText(options);
    try {
      return await this.replyOrForgetReasoning(format, request, first);
    } catch (error) {
      if (first.spoke || !request.outputSchema || !isRefusal(error)) throw error;
      return this.replyOrForgetReasoning(format, { ...request, outputSchema: undefined }, options);
    }
  }

  /** Stored reasoning can become invalid, as when a key moves to another organization. The model can do without it. */
  private async replyOrForgetReasoning(format: WireFormat, request: ChatRequest, options: ChatOptions) {
    const first = watchingForText(options);
    try {
      return await this.exchange(format, request, first);
    } catch (error) {
      if (first.spoke || !isRefusal(error) || !request.messages.some(hasSignedReasoning)) throw error;
      const plain = { ...request, messages: request.messages.map(withoutReplay) };
      const reply = await this.exchange(format, plain, options).catch((again: unknown) => {
        throw isRefusal(again) ? error : again;
      });
      return { ...reply, replay: { ...reply.replay, author: this.author, afresh: true } };
    }
  }

  private async exchange(format: WireFormat, request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const connection = new AbortController();
    const timer = new StreamTimer(this.timeouts, (fault) => connection.abort(fault));
    const answer = new AnswerText((delta) => options.onText?.(delta));
    const exchange = await format.prepare(request, {
      text(piece) {
        if (/\S/.test(piece)) timer.awaitNextToken();
        answer.add(piece);
      },
      progress: () => timer.awaitNextToken(),
      thinking: () => timer.awaitFirstToken(),
    });
    options.signal.throwIfAborted();

    const cancel = () => connection.abort(options.signal.reason);
    options.signal.addEventListener('abort', cancel);
    timer.awaitFirstToken();
    const at = new Date();
    let outcome: RequestUsage['outcome'] = 'failed';
    let accepted = false;
    let raw: RawReply | undefined;
    try {
      const { incoming } = (await exchange.send(connection.signal)) as OpenResponse;
      accepted = true;
      // An SDK stops watching the signal once its `Response` has been collected.
      connection.signal.addEventListener('abort', () => incoming.destroy());
      const done = await readStream(incoming, (event) => exchange.reader.add(event));
      raw = exchange.reader.end(done);
      options.signal.throwIfAborted();

      const replay = raw.state ? storableJson({ author: this.author, ...raw.state }) : null;
      const reply = finishReply(raw, answer);
      outcome = 'succeeded';
      return { model: this.name, ...reply, replay };
    } catch (error) {
      if (options.signal.aborted) outcome = 'cancelled';
      throw connection.signal.aborted ? connection.signal.reason : error;
    } finally {
      timer.stop();
      options.signal.removeEventListener('abort', cancel);
      const { calls, usage: reported, finishReason } = raw ?? exchange.reader.end(false);
      const output = answer.text + calls.flatMap(({ pieces }) => pieces).join('');
      const received = {
        refused: !accepted && !connection.signal.aborted,
        output,
        // Anthropic reports a count of output at the start too, which says nothing of a reply that was cut off.
        reported: finishReason ? reported : { ...reported, output: undefined },
      };
      options.onUsage?.({ at, model: this.name, outcome, ...usageOfRequest(request, received) });
    }
  }

  private showable({ kind, message, retryAfterMs }: ProviderFault): ProviderFault {
    const hidden = withoutSecrets(message, secretsIn(this.settings));
    const line = storableText(beginningOf(hidden.replace(/\s+/g, ' '), LONGEST_MESSAGE));
    return new ProviderFault(kind, line, retryAfterMs);
  }
}

/** Once text has gone out, a second try from here would be joined to it. */
function watchingForText(options: ChatOptions): ChatOptions & { spoke: boolean } {
  const watching = {
    ...options,
    spoke: false,
    onText(delta: string) {
      watching.spoke = true;
      options.onText?.(delta);
    },
  };
  return watching;
}

function isRefusal(error: unknown): boolean {
  return error instanceof ProviderFault && error.kind === 'refused';
}

/** Users see these errors, so any part of a header or of the query counts as a key, and the key does however short it is. */
function secretsIn({ apiKey, headers = {}, baseUrl }: ModelSettings): string[] {
  const query = baseUrl ? [...new URL(baseUrl).searchParams.values()] : [];
  const others = [...Object.values(headers), ...query].flatMap((value) => value.split(' '));
  return [...(apiKey ? [apiKey] : []), ...others.filter(isLongEnough)];
}
