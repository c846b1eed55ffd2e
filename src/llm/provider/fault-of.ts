import { messageOf, retryAfterMs } from '../../platform/index.js';
import { type FaultKind, ProviderFault } from './provider-fault.js';

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

// These phrases only choose the quickest remedy and the best advice. A refusal that none matches is `refused`, which
// gets a fallback and a shorter try.
const OVERFLOW = anyOf(
  'context.?(length|window|size|limit)',
  'max(imum)?.(prompt|input|model|sequence).(len|tokens)',
  '(prompt|input|conversation) (is )?too (long|large)',
  '(input|prompt) (token count|tokens|length).* exceed',
  'range of input length',
  'reduce the length of',
  'token limit',
);
const WRONG_KEY = anyOf(
  'invalid.(x.)?api.key',
  'api.key.not.valid',
  '(valid|incorrect) api key',
  'authentication_error',
);
const WRONG_MODEL = anyOf(
  'model_not_found',
  'DeploymentNotFound',
  '(invalid|unknown|not a valid|no such) model',
  'model (\\S+ )?((does )?not exist|(is |was )?not found)',
  'supported api model',
  'no endpoints found for',
);
const NO_CREDIT = anyOf('insufficient_quota', 'billing_error', 'credit balance');
/** Some hosts check a model's calls themselves, and answer a bad one with an error. */
const BAD_GENERATION = anyOf('tool_use_failed', 'output_parse_failed');
const WANTS_RESPONSES = anyOf('(use|only supported in) (the )?(/?v1/responses|responses api)');
const NO_ROUTE = anyOf('^\\W*(404\\W*)?(page |resource |file )?(not found)?\\W*$', '\\b(route|url|path|POST)\\b');
/** Local servers answer 500 when a text-only model is sent an image. */
const NO_IMAGES = anyOf('image input', 'multi.?modal', 'support (for )?(image|vision)');
/** The codes of errors inside a stream that stand for a 400. */
const BAD_REQUEST = anyOf('\\binvalid_', 'policy', 'content_filter', 'image', 'data_inspection');

interface Details {
  message: string;
  /** The error's code and type. */
  codes: string[];
}

/** Reads an error that came with an HTTP status, or inside a stream. */
export function faultOf(body: unknown, httpStatus?: number, headers?: Headers): ProviderFault {
  const details = detailsOf(body);
  const status = httpStatus ?? details.codes.filter((code) => /^[45]\d\d$/.test(code)).map(Number)[0];
  const kind = kindOf(status, details);
  const label = status === undefined ? 'an error in its stream' : `HTTP ${status}`;
  // Providers quote a refused key, often half masked, so that no search for the key would find it.
  if (kind === 'key') return new ProviderFault(kind, `the key was refused (${label})`);
  const { message } = details;
  return new ProviderFault(kind, message ? `${label}, ${message}` : label, headers && retryAfterMs(headers));
}

interface SdkError extends Error {
  status: number | undefined;
  headers: Headers | undefined;
  error: unknown;
}

/** Reads what an SDK threw before the reply began. `APIError` is that SDK's class. */
export function faultOfSdk(error: unknown, APIError: new (...args: never[]) => SdkError): ProviderFault {
  if (!(error instanceof APIError)) return new ProviderFault('settings', messageOf(error));
  if (error.status) return faultOf(error.error, error.status, error.headers);
  return new ProviderFault('unreachable', `it could not be reached (${messageOf(error.cause ?? error)})`);
}

function kindOf(status: number | undefined, { message, codes }: Details): FaultKind {
  const text = [...codes, message].join(' ');
  // A request above the limit of tokens for a minute is refused however long one waits.
  if (status === 413 || /request.too.large/i.test(text)) return 'size';
  if (status === 402 || NO_CREDIT.test(text)) return 'lasting';
  if (status === 429 || /rate_limit/.test(text)) return 'retryable';
  if (BAD_GENERATION.test(text)) return 'empty';
  if (OVERFLOW.test(text)) return 'context';
  if (status === 401 || WRONG_KEY.test(text)) return 'key';
  if (NO_IMAGES.test(text)) return 'refused';
  if (WANTS_RESPONSES.test(text)) return 'address';
  if (WRONG_MODEL.test(text)) return 'model';
  if (status === 404) return kindOf404(message);
  if (status === undefined) return BAD_REQUEST.test(codes.join(' ')) ? 'refused' : 'retryable';
  if (status < 400 || status === 405) return 'address';
  return status >= 500 || status === 408 || status === 409 ? 'retryable' : 'refused';
}

function kindOf404(message: string): FaultKind {
  // Anthropic says no more than "model: NAME".
  if (/^models?\b/i.test(message)) return 'model';
  return NO_ROUTE.test(message) && !/image/i.test(message) ? 'route' : 'refused';
}

/**
 * Gemini wraps its error in a list, older vLLM has no `error` around it, proxies send `detail` or plain text, and
 * OpenRouter has the upstream provider's whole reply in `metadata.raw`.
 */
function detailsOf(body: unknown): Details {
  if (Array.isArray(body)) return detailsOf(body[0]);
  if (typeof body === 'string') return detailsInText(body);
  const { error, message, detail, code, type, metadata } = (body ?? {}) as Record<string, unknown>;
  if (error) return detailsOf(error);

  const said = message ?? detail ?? body ?? '';
  const raw = (metadata as { raw?: unknown } | null | undefined)?.raw;
  const upstream = raw ? detailsOf(raw) : { message: '', codes: [] };
  const codes = [code, type].filter((value) => typeof value === 'string' || typeof value === 'number').map(String);
  return {
    message: [typeof said === 'string' ? said : JSON.stringify(said), upstream.message].filter(Boolean).join(': '),
    codes: [...codes, ...upstream.codes],
  };
}

function detailsInText(text: string): Details {
  try {
    if (/^\s*[{[]/.test(text)) return detailsOf(JSON.parse(text));
  } catch {
    // It is quoted as it is.
  }
  return { message: text.trimStart().startsWith('<') ? '' : text, codes: [] };
}
