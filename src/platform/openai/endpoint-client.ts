import { type ClientOptions, OpenAI } from 'openai';
import { type ModelSettings, OPENAI_URL } from '../config/settings.js';
import { outboundFetch } from '../outbound/outbound-fetch.js';

/** The SDK, with nothing taken from the environment: it would send that to any base URL. */
export class EndpointClient extends OpenAI {
  constructor(
    { baseUrl = OPENAI_URL, apiKey, headers }: Pick<ModelSettings, 'baseUrl' | 'apiKey' | 'headers'>,
    transport: Pick<ClientOptions, 'fetch' | 'timeout'> = {},
  ) {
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
      fetch: outboundFetch,
      ...transport,
    });
    // Set here, since the constructor would merge OPENAI_CUSTOM_HEADERS into them.
    this._options.defaultHeaders = { ...(apiKey ? {} : { Authorization: null }), ...headers };
  }
}
