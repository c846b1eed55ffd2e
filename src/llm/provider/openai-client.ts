import { APIError, type APIPromise } from 'openai';
import { LONGEST_TIMER_MS, type ModelSettings } from '../../platform/index.js';
import { EndpointClient } from '../../platform/openai/index.js';
import { faultOfSdk } from './fault-of.js';
import { plainFetch } from './plain-fetch.js';

/** OpenAI's SDK, for Chat Completions and Responses. */
export class OpenAiClient extends EndpointClient {
  constructor(settings: ModelSettings) {
    super(settings, { timeout: LONGEST_TIMER_MS, fetch: (url, init) => plainFetch(url as string, init!) });
  }

  /** Resolves once the reply has begun. Rejects with a `ProviderFault`. */
  open(sent: APIPromise<unknown>): Promise<Response> {
    return sent.asResponse().catch((error: unknown) => Promise.reject(faultOfSdk(error, APIError)));
  }

  /** Keeps the whole body, where the SDK keeps only its `error` field. */
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return super.makeStatusError(status, { error: body ?? text }, text, headers);
  }
}
