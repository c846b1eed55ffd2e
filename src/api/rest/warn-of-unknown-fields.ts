import { Logger } from '@nestjs/common';
import type { Response } from 'express';
import { didYouMean, LRUCache, quoted } from '../../platform/index.js';

const MOST_NAMED = 5;

const logger = new Logger('REST');
const logged = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });

/**
 * Names what parsing left out of a body, in a header and in the log. It is not refused, since clients send a history and
 * fields of their own. `known` are the names to suggest.
 */
export function warnOfUnknownFields(response: Response, parsed: object, known: string[]): void {
  const warnings: string[] = [];
  for (const path of leftOut(response.req.body, parsed, [])) {
    const hint = didYouMean(path.at(-1)!.slice(0, 60), known);
    if (warnings.push(`The field ${quoted(path.join('.'))} is unknown, and was ignored.${hint}`) === MOST_NAMED) break;
  }
  if (warnings.length === 0) return;

  const warning = warnings.join(' ').replace(/[^ -~]/g, '?');
  response.setHeader('Tercet-Warning', warning);
  if (logged.has(warning)) return;
  logged.set(warning, true);
  logger.warn(warning, { path: response.req.path });
}

/** Free JSON, such as `context`, comes through parsing as the same object. */
function* leftOut(sent: unknown, parsed: unknown, path: string[]): Generator<string[]> {
  if (sent === parsed || !isObject(sent) || !isObject(parsed)) return;
  for (const key of Object.keys(sent)) {
    if (Object.hasOwn(parsed, key)) yield* leftOut(sent[key], parsed[key], [...path, key]);
    else yield [...path, key];
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
