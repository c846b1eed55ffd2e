import { beginningOf, type ModelSettings, storableText } from '../../platform/index.js';
import type { ChatModel, ChatOptions, ChatReply, ChatRequest } from '../chat.js';
import type { ProviderClient } from './provider-client.js';
import { ProviderFault } from './provider-fault.js';
import { readStream } from './reply/read-stream.js';
import { ReplyBuilder } from './reply/reply-builder.js';
import { authorOf } from './replay.js';
import { requestBody } from './request/request-body.js';

const LONGEST_MESSAGE = 400;
const SHORTEST_SECRET = 8;

/** One try at one endpoint. It fails with a `ProviderFault` that holds no secret. */
export class ProviderModel implements ChatModel {
  readonly name: string;
  private readonly author: string;
  private readonly client: Promise<ProviderClient>;

  constructor(
    private readonly settings: ModelSettings,
    private readonly silenceMs: number,
  ) {
    this.name = settings.model;
    this.author = authorOf(settings);
    // The SDK is slow to load: neither the start nor the first message should wait for it.
    this.client = import('./provider-client.js').then(({ ProviderClient }) => new ProviderClient(settings));
    this.client.catch(() => undefined);
  }

  async reply(request: ChatRequest, options: ChatOptions): Promise<ChatReply> {
    const client = await this.client;
    const body = await requestBody(request, this.settings, this.author);
    options.signal.throwIfAborted();

    const connection = new AbortController();
    const cancel = () => connection.abort(options.signal.reason);
    options.signal.addEventListener('abort', cancel);
    const silence = setTimeout(() => {
      connection.abort(new ProviderFault('silence', `it sent nothing for ${this.silenceMs} ms`));
    }, this.silenceMs);

    const builder = new ReplyBuilder((delta) => options.onText?.(delta));
    try {
      const incoming = await client.open(body, connection.signal);
      incoming.on('data', () => silence.refresh());
      await readStream(incoming, (chunk) => builder.add(chunk));
      options.signal.throwIfAborted();
      return builder.finish(this.name, this.author);
    } catch (error) {
      const cause: unknown = connection.signal.aborted ? connection.signal.reason : error;
      throw cause instanceof ProviderFault ? this.showable(cause) : cause;
    } finally {
      clearTimeout(silence);
      options.signal.removeEventListener('abort', cancel);
    }
  }

  private showable({ kind, message, retryAfterMs }: ProviderFault): ProviderFault {
    const hidden = secretsIn(this.settings).reduce((text, secret) => text.replaceAll(secret, '[hidden]'), message);
    const line = storableText(beginningOf(hidden.replace(/\s+/g, ' '), LONGEST_MESSAGE));
    return new ProviderFault(kind, line, retryAfterMs);
  }
}

/** A header or a query parameter may be a key too. */
function secretsIn({ apiKey, headers = {}, baseUrl }: ModelSettings): string[] {
  const query = baseUrl ? [...new URL(baseUrl).searchParams.values()] : [];
  const others = [...Object.values(headers), ...query].flatMap((value) => value.split(' '));
  return [...(apiKey ? [apiKey] : []), ...others.filter((value) => value.length >= SHORTEST_SECRET)];
}
