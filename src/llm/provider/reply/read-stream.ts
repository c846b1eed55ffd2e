import type { IncomingMessage } from 'node:http';
import { createParser } from 'eventsource-parser';
import { parseLossless } from '../../../platform/index.js';
import { faultOf } from '../fault-of.js';
import { ProviderFault } from '../provider-fault.js';

type StreamEvent = { error?: unknown };

const KEPT_CHARS = 8192;
/** Of a stream with its framing. The longest replies that models write come to about half of it. */
const MOST_CHARS = 64 * 1024 * 1024;
const LINGER_MS = 1000;

/**
 * Hands over each event until `onEvent` says that it was the last, or `[DONE]` comes, and resolves to whether either
 * happened before the connection closed. It works on `data` events, not by iteration, to spare a promise for each.
 */
export function readStream(incoming: IncomingMessage, onEvent: (event: object) => boolean): Promise<boolean> {
  return new Promise((resolve, reject: (error: unknown) => void) => {
    let state: 'no-event-yet' | 'reading' | 'over' = 'no-event-yet';
    let beginning = '';
    let chars = 0;

    const parser = createParser({
      onEvent({ event, data }) {
        if (state === 'over' || !data || event === 'ping') return;
        state = data.startsWith('[DONE]') || onEvent(eventOf(event, data)) ? 'over' : 'reading';
        if (state === 'reading') return;
        resolve(true);
        closeIfItLingers(incoming);
      },
    });
    const feed = (text: string) => {
      try {
        if ((chars += text.length) > MOST_CHARS) throw new ProviderFault('lasting', 'its reply did not end');
        parser.feed(text);
      } catch (error) {
        state = 'over';
        incoming.destroy();
        reject(error);
      }
    };

    incoming.setEncoding('utf8');
    incoming.on('data', (text: string) => {
      if (state === 'no-event-yet' && beginning.length < KEPT_CHARS) beginning += text;
      feed(text);
    });
    incoming.on('error', () => undefined);
    incoming.on('close', () => {
      // A last event that lacks its blank line still counts.
      if (incoming.complete && state !== 'over') feed('\n\n');
      if (incoming.complete && state === 'no-event-yet' && /^\s*[<{[]/.test(beginning)) reject(notAStream(beginning));
      else resolve(false);
    });
  });
}

function eventOf(name: string | undefined, data: string): StreamEvent {
  const event = parsed(data);
  if (name === 'error' || event?.error) throw faultOf(event ?? data);
  if (event === undefined) throw new ProviderFault('retryable', 'its stream held something that is not JSON');
  return event ?? {};
}

function notAStream(body: string): ProviderFault {
  const json = parsed(body);
  if (json?.error) return faultOf(json);
  return new ProviderFault('address', `it sent ${json ? 'one JSON document' : 'a web page'} instead of a stream`);
}

function parsed(json: string): StreamEvent | null | undefined {
  try {
    // Some servers send a call's arguments as an object, and not as text.
    return parseLossless(json) as StreamEvent | null;
  } catch {
    return undefined;
  }
}

/** A response that ends by itself gives its connection back for the next request. */
function closeIfItLingers(incoming: IncomingMessage): void {
  if (incoming.closed) return;
  const timer = setTimeout(() => incoming.destroy(), LINGER_MS).unref();
  incoming.once('close', () => clearTimeout(timer));
}
