import type { IncomingMessage } from 'node:http';
import { createParser } from 'eventsource-parser';
import { faultOf } from '../fault-of.js';
import { ProviderFault } from '../provider-fault.js';
import type { Chunk } from './chunk.js';

const KEPT_CHARS = 8192;
const LINGER_MS = 1000;

/**
 * Hands over each event of the stream until it ends, in whatever way: the chunks say whether the reply is whole.
 * It works on `data` events, not by iteration, to spare a promise for every chunk.
 */
export function readStream(incoming: IncomingMessage, onChunk: (chunk: Chunk) => void): Promise<void> {
  return new Promise((resolve, reject: (error: unknown) => void) => {
    let state: 'no-event-yet' | 'reading' | 'over' = 'no-event-yet';
    let beginning = '';

    const parser = createParser({
      onEvent({ event, data }) {
        if (state === 'over' || !data) return;
        state = data.startsWith('[DONE]') ? 'over' : 'reading';
        if (state === 'reading') return onChunk(chunkOf(event, data));
        resolve();
        closeIfItLingers(incoming);
      },
    });
    const feed = (text: string) => {
      try {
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
      else resolve();
    });
  });
}

function chunkOf(event: string | undefined, data: string): Chunk {
  const chunk = parsed(data);
  if (event === 'error' || chunk?.error) throw faultOf(chunk ?? data);
  if (chunk === undefined) throw new ProviderFault('passing', 'its stream held something that is not JSON');
  return chunk ?? {};
}

function notAStream(body: string): ProviderFault {
  const json = parsed(body);
  if (json?.error) return faultOf(json);
  return new ProviderFault('address', `it sent ${json ? 'one JSON document' : 'a web page'} instead of a stream`);
}

function parsed(json: string): Chunk | null | undefined {
  try {
    return JSON.parse(json) as Chunk | null;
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
