import { Logger } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { beginningOf, type Limits, storableText, TercetError, withDeadline } from '../../platform/index.js';
import { asError } from '../../tools/index.js';
import type { AgentFunction } from './agents-config.js';
import { isRefusal, type Refusal } from './refusal.js';

const logger = new Logger('Agents');
const TIMED_OUT = new Error('timed out');
const REFUSAL_CHARS = 2000;

/** Any long word but a plain one or a variable's name could be a key, and a key that was just fetched is on no list. */
const MAYBE_A_KEY = /(?<![\w-])(?!(?:[A-Z]?[a-z]{1,19}|[A-Z_]+)(?![\w-]))[\w-]{8,}/g;

/** Calls a function of the team's config. Whatever it does, this settles in time, and throws only a `TercetError`. */
export async function callConfigFunction<T>(what: string, timeoutMs: number, call: () => T | Promise<T>): Promise<T> {
  try {
    return await withDeadline({ timeoutMs, late: TIMED_OUT }, () => call());
  } catch (error) {
    if (isRefusal(error)) throw refusalOf(error);
    if (error === TIMED_OUT)
      throw configFault(`${what} did not return within ${timeoutMs} ms (limits.configFunctionMs).`);
    const { message, stack = '' } = asError(error);
    const frames = stack.split('\n').filter((line) => /^ {4}at /.test(line) && !message.includes(line));
    const threw = `${what} threw: ${message.replace(MAYBE_A_KEY, '[hidden]')}`;
    logger.error(threw, { at: frames.slice(0, 5).map((frame) => frame.trim()) });
    throw new TercetError('INTERNAL', `${what} threw an error. See the server's log.`, { cause: new Error(threw) });
  }
}

export function callAgentFunction(
  name: string,
  write: AgentFunction,
  caller: Caller,
  { configFunctionMs }: Limits,
): Promise<unknown> {
  return callConfigFunction(`The function of the agent "${name}"`, configFunctionMs, () =>
    write({ caller: structuredClone(caller) }),
  );
}

/** A mistake of the team's, which both they and the caller are told of. */
export function configFault(message: string): TercetError {
  logger.error(message);
  return new TercetError('INTERNAL', message);
}

export function refusalOf({ message }: Refusal): TercetError {
  return new TercetError('FORBIDDEN', storableText(beginningOf(message, REFUSAL_CHARS)) || 'This is not allowed.');
}
