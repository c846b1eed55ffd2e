import { type FaultKind, ProviderFault } from './provider-fault.js';

const CONTEXT_TOO_LARGE = new RegExp(
  [
    'context_length_exceeded', // OpenAI, Azure
    'maximum context length', // vLLM, DeepSeek, OpenRouter
    'Range of input length should be', // DashScope
    'exceeds the available context size', // llama.cpp
    'prompt is too long', // Anthropic
    'input token count.* exceeds', // Gemini
    'ContextWindowExceeded', // LiteLLM
  ].join('|'),
  'i',
);
// Some providers answer 400 to these two.
const WRONG_KEY = /invalid.api.key|api.key.not.valid|valid api key|incorrect api key/i;
const WRONG_MODEL = /model_not_found|invalid model|not a valid model|model (does )?not exist|supported api model/i;

/** Reads an error that came with an HTTP status, or inside a stream. */
export function faultOf(body: unknown, httpStatus?: number, headers?: Headers): ProviderFault {
  const { message, code } = detailsOf(body);
  const status = httpStatus ?? (/^[45]\d\d$/.test(code) ? Number(code) : undefined);
  const kind = kindOf(status, `${code} ${message}`);
  const label = status === undefined ? 'an error in its stream' : `HTTP ${status}`;
  // Providers quote a refused key, often half masked, so that no search for the key would find it.
  if (kind === 'key') return new ProviderFault(kind, `the key was refused (${label})`);
  return new ProviderFault(kind, message ? `${label}, ${message}` : label, headers && retryAfterMs(headers));
}

function kindOf(status: number | undefined, text: string): FaultKind {
  if (status === 413 || CONTEXT_TOO_LARGE.test(text)) return 'context';
  if (status === 401 || WRONG_KEY.test(text)) return 'key';
  if (status === 404 || WRONG_MODEL.test(text)) return 'model';
  if (status === 402 || text.includes('insufficient_quota')) return 'lasting';
  if (status === undefined || status >= 500 || [408, 409, 429].includes(status)) return 'passing';
  return status < 400 || status === 405 ? 'address' : 'refused';
}

/** Gemini wraps its error in a list, older vLLM has no `error` around it, and proxies send `detail` or plain text. */
function detailsOf(body: unknown): { message: string; code: string } {
  if (Array.isArray(body)) return detailsOf(body[0]);
  if (typeof body === 'string') return { message: body.trimStart().startsWith('<') ? '' : body, code: '' };
  const { error, message, detail, code } = (body ?? {}) as Record<string, unknown>;
  if (error) return detailsOf(error);
  const said = message ?? detail ?? body ?? '';
  return {
    message: typeof said === 'string' ? said : JSON.stringify(said),
    code: typeof code === 'string' || typeof code === 'number' ? String(code) : '',
  };
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const readings = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    after ? Number(after) * 1000 : NaN,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(wait, 0);
}
