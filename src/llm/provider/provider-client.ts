import type { IncomingMessage } from 'node:http';
import { APIError, OpenAI } from 'openai';
import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import { messageOf, type ModelSettings } from '../../platform/index.js';
import { faultOf } from './fault-of.js';
import { type OpenResponse, plainFetch } from './plain-fetch.js';
import { ProviderFault } from './provider-fault.js';

const OPENAI_URL = 'https://api.openai.com/v1';
const NO_TIMEOUT = 2 ** 31 - 1;

/** The SDK, with nothing taken from the environment: it would send that to any base URL. */
export class ProviderClient extends OpenAI {
  constructor({ baseUrl = OPENAI_URL, apiKey, headers }: ModelSettings) {
    const { origin, pathname, searchParams } = new URL(baseUrl);
    super({
      baseURL: origin + pathname,
      defaultQuery: Object.fromEntries(searchParams),
      // The SDK insists on a key. Without one, the header is taken out again below.
      apiKey: apiKey || 'none',
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: 'off',
      maxRetries: 0,
      timeout: NO_TIMEOUT,
      fetch: (url, init) => plainFetch(url as string, init!),
    });
    // Set here, since the constructor would merge OPENAI_CUSTOM_HEADERS into them.
    this._options.defaultHeaders = { ...(apiKey ? {} : { Authorization: null }), ...headers };
  }

  /** Resolves once the reply has begun. Rejects with a `ProviderFault`. */
  async open(body: ChatCompletionCreateParamsStreaming, signal: AbortSignal): Promise<IncomingMessage> {
    try {
      const response = await this.chat.completions.create(body, { signal }).asResponse();
      return (response as OpenResponse).incoming;
    } catch (error) {
      if (!(error instanceof APIError)) throw new ProviderFault('refused', messageOf(error));
      const { status, headers, error: said, cause } = error as APIError;
      if (status) throw faultOf(said, status, headers);
      const code = (cause as NodeJS.ErrnoException | undefined)?.code;
      throw new ProviderFault('unreachable', `it could not be reached (${code ?? error.message})`);
    }
  }

  /** Keeps the whole body, where the SDK keeps only its `error` field. */
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return super.makeStatusError(status, { error: body ?? text }, text, headers);
  }
}
