import { Anthropic, APIError, type ClientOptions } from '@anthropic-ai/sdk';
import { ANTHROPIC_URL, LONGEST_TIMER_MS, type ModelSettings } from '../../../platform/index.js';
import { faultOfSdk } from '../fault-of.js';
import { plainFetch } from '../plain-fetch.js';

/** Anthropic's SDK, with nothing taken from the environment or a profile: it would send that to any base URL. */
export class AnthropicClient extends Anthropic {
  declare private readonly _options: ClientOptions;

  constructor({ baseUrl = ANTHROPIC_URL, apiKey, headers }: ModelSettings) {
    const { origin, pathname, searchParams } = new URL(baseUrl);
    super({
      // The SDK adds /v1, which the addresses of the other APIs already have.
      baseURL: origin + pathname.replace(/\/v1\/?$/, ''),
      defaultQuery: Object.fromEntries(searchParams),
      // Given no key, the SDK looks for credentials. Without one, the header is taken out again below.
      apiKey: apiKey || 'none',
      logLevel: 'off',
      openTelemetry: false,
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      fetch: (url, init) => plainFetch(url as string, init!),
    });
    // The SDK sends a bearer token, and many compatible servers read only x-api-key.
    const key = apiKey ? { 'x-api-key': apiKey } : { Authorization: null };
    // Set here, since the constructor would merge ANTHROPIC_CUSTOM_HEADERS into them.
    this._options.defaultHeaders = { ...key, ...headers };
  }

  /** Resolves once the reply has begun. Rejects with a `ProviderFault`. */
  open(body: Anthropic.MessageCreateParamsStreaming, signal: AbortSignal): Promise<Response> {
    const sent = this.messages.create(body, { signal });
    return sent.asResponse().catch((error: unknown) => Promise.reject(faultOfSdk(error, APIError)));
  }

  /** Keeps a body that is not JSON too. */
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return super.makeStatusError(status, body ?? { error: text }, text, headers);
  }
}
