import type { IncomingMessage } from 'node:http';
import { APIError } from 'openai';
import type { ChatCompletionCreateParamsStreaming } from 'openai/resources/chat/completions';
import { LONGEST_TIMER_MS, messageOf, type ModelSettings } from '../../platform/index.js';
import { EndpointClient } from '../../platform/openai/index.js';
import { faultOf } from './fault-of.js';
import { type OpenResponse, plainFetch } from './plain-fetch.js';
import { ProviderFault } from './provider-fault.js';

export class ProviderClient extends EndpointClient {
  constructor(settings: ModelSettings) {
    super(settings, { timeout: LONGEST_TIMER_MS, fetch: (url, init) => plainFetch(url as string, init!) });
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
