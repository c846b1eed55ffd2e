import {
  InsufficientScopeError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import { beginningOf } from '../../platform/index.js';
import { ToolError, ToolFault } from '../tool-error.js';
import { AccessRefused } from './credentials.js';
import { STREAM_BROKE } from './transports/http-transport.js';

const HEADER_MISMATCH = -32_020;
const QUESTION_CHARS = 300;

/** With these a server turns a request down unread. Any other error may come after the effect. */
const REFUSED: number[] = [
  ProtocolErrorCode.InvalidParams,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.UnsupportedProtocolVersion,
  HEADER_MISMATCH,
];
const NEEDS_INPUT: number[] = [
  ProtocolErrorCode.MissingRequiredClientCapability,
  ProtocolErrorCode.UrlElicitationRequired,
];

/** A `ToolError` if the call is known not to have happened, and a `ToolFault` if there is something safe to say. */
export function callFailure(server: string, error: unknown, timeoutMs: number): unknown {
  if (error instanceof ProtocolError) {
    if (NEEDS_INPUT.includes(error.code))
      return new ToolError(`${declined(server, [error])} The call was not finished.`);
    if (REFUSED.includes(error.code)) return new ToolError(error.message);
  }
  if (isCutOff(error)) return new ToolFault(`The connection to the MCP server "${server}" broke before it answered.`);
  if (isTimeout(error)) return new ToolFault(`The tool gave neither a result nor progress within ${timeoutMs} ms.`);
  return accessRefusal(server, error) ?? error;
}

export function accessRefusal(server: string, error: unknown): AccessRefused | undefined {
  if (error instanceof InsufficientScopeError) return new AccessRefused(server, 403, error.requiredScope ?? '');
  const status = error instanceof SdkHttpError && error.status;
  return status === 401 || status === 403 ? new AccessRefused(server, status) : undefined;
}

/** `questions` are the parameters of the server's elicitations. */
export function declined(server: string, questions: unknown[]): string {
  const quoted = questions.flatMap((question) => {
    const { message } = Object(question) as { message?: unknown };
    return typeof message === 'string' ? [` ("${beginningOf(message, QUESTION_CHARS)}")`] : [];
  });
  return `The MCP server "${server}" asked for more input${quoted.slice(0, 3).join('')}. Tercet does not support elicitation, so it declined.`;
}

export function isTimeout(error: unknown): boolean {
  return error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
}

export function isCutOff(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.code === STREAM_BROKE;
  return error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
}
