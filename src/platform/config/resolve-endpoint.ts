import { ANTHROPIC_URL, type ModelApi, type ModelSettings, type ResolvedModel } from './settings.js';
import type { Variables } from './variables.js';

/** An address with what may be sent to it. They are inherited together, so that no key reaches another's address. */
type Endpoint = Pick<ResolvedModel, 'api' | 'baseUrl' | 'apiKey' | 'headers' | 'variables'>;

/** What the variables describe for all stages. `TERCET_MODEL_API` may say that `OPENAI_BASE_URL` speaks Messages. */
export function sharedEndpoint(variables: Variables): Endpoint {
  const { TERCET_MODEL_API: api, OPENAI_BASE_URL, ANTHROPIC_BASE_URL } = variables;
  const onlyOpenAisIsSet = !ANTHROPIC_BASE_URL && !isOpenAi(OPENAI_BASE_URL);
  return { ...providerEndpoint(onlyOpenAisIsSet ? 'chat' : api, variables), api };
}

/** `inherited` is the shared endpoint for a stage, and the stage's for a fallback. */
export function resolveEndpoint(model: Partial<ModelSettings>, inherited: Endpoint, variables: Variables): Endpoint {
  const base: Endpoint = model.baseUrl ? { baseUrl: model.baseUrl } : inheritedOrProviders(model, inherited, variables);
  // An `extraBody` that names no API was written in the fields of Chat Completions.
  const byDefault = isOpenAi(base.baseUrl) && !model.extraBody ? 'responses' : 'chat';
  return {
    ...base,
    api: model.api ?? byDefault,
    apiKey: model.apiKey ?? base.apiKey,
    headers: model.headers ?? base.headers,
  };
}

/** A model on the other provider's API goes to that provider, unless only a gateway, which may speak both, is set up. */
function inheritedOrProviders({ api, apiKey }: Partial<ModelSettings>, inherited: Endpoint, variables: Variables) {
  if ((api === 'anthropic') === (inherited.api === 'anthropic')) return inherited;
  const provider = providerEndpoint(api, variables);
  const isSetUp = apiKey ?? provider.apiKey ?? variables[`${provider.variables!}_BASE_URL`];
  const atGateway = !isOpenAi(inherited.baseUrl) && !isAnthropic(inherited.baseUrl);
  return atGateway && !isSetUp ? inherited : provider;
}

function providerEndpoint(api: ModelApi | undefined, variables: Variables): Endpoint {
  const { OPENAI_BASE_URL, OPENAI_API_KEY, ANTHROPIC_BASE_URL = ANTHROPIC_URL, ANTHROPIC_API_KEY } = variables;
  return api === 'anthropic'
    ? { baseUrl: ANTHROPIC_BASE_URL, apiKey: ANTHROPIC_API_KEY, variables: 'ANTHROPIC' }
    : { baseUrl: OPENAI_BASE_URL, apiKey: OPENAI_API_KEY, variables: 'OPENAI' };
}

/** With its regional addresses, such as eu.api.openai.com. */
function isOpenAi(baseUrl: string | undefined): boolean {
  return baseUrl === undefined || /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname);
}

function isAnthropic(baseUrl: string | undefined): boolean {
  return baseUrl !== undefined && new URL(baseUrl).host === new URL(ANTHROPIC_URL).host;
}
