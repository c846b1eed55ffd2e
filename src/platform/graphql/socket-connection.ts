import { CloseCode, type WebSocket as Transport } from 'graphql-ws';
import type { IncomingMessage } from 'node:http';
import type { WebSocket } from 'ws';
import { refusalFor } from '../errors/refusal-for.js';
import { TercetError } from '../errors/tercet-error.js';
import { hasMoreValuesThan } from '../text/json-text.js';
import { quoteLongNumbers } from '../text/lossless-json.js';
import { LONGEST_TIMER_MS } from '../time/longest-timer.js';

const HIGH_WATER_BYTES = 64 * 1024;
const PING_EVERY_MS = 30_000;
const MOST_UNANSWERED_PINGS = 2;
const LONGEST_REASON = 123;
const MESSAGE_TOO_BIG = 1009;
const TRY_AGAIN_LATER = 1013;

/**
 * One client's socket, as graphql-ws's `makeServer` sees it. The library's own adapter, `useServer`, goes on reading from a
 * client that does not read: 100 MB of pings made it hold 370 MB, and this 3 MB (graphql-ws 6.4, Node 20). It also parses
 * a message before its size in values can be checked, and takes half as much CPU again for each event.
 */
export class SocketConnection implements Transport {
  readonly protocol: string;
  readonly closed: Promise<void>;
  private unansweredPings = 0;
  private expiry: NodeJS.Timeout | undefined;

  constructor(
    private readonly socket: WebSocket,
    readonly request: IncomingMessage,
    private readonly mostValues: number,
  ) {
    this.protocol = socket.protocol;
    const keepAlive = setInterval(() => this.ping(), PING_EVERY_MS);
    socket.on('pong', () => (this.unansweredPings = 0));
    // After a malformed or oversized frame, ws closes the socket itself with the code that says so.
    socket.on('error', () => undefined);
    this.closed = new Promise((resolve) => socket.once('close', resolve)).then(() => {
      clearInterval(keepAlive);
      clearTimeout(this.expiry);
    });
  }

  /** graphql-ws awaits this before it pulls the next event, so a client that does not read holds back its source. */
  send(data: string): Promise<void> | void {
    const { socket } = this;
    if (socket.readyState !== socket.OPEN) return this.closed;
    this.gatherWrites();
    if (socket.bufferedAmount + data.length < HIGH_WATER_BYTES) return socket.send(data);
    // Its requests wait too, or the answers to them would pile up instead.
    socket.pause();
    return new Promise((resolve) =>
      socket.send(data, () => {
        socket.resume();
        resolve();
      }),
    );
  }

  onMessage(handle: (data: string) => Promise<void>): void {
    this.socket.on('message', (data: Buffer) => {
      // A client may ignore our close frame, and must not go on working with an expired token.
      if (this.socket.readyState !== this.socket.OPEN) return;
      const text = data.toString();
      if (hasMoreValuesThan(this.mostValues, text)) {
        return this.close(
          MESSAGE_TOO_BIG,
          `TOO_LARGE: A message may have ${this.mostValues} values (limits.jsonValues).`,
        );
      }
      handle(quoteLongNumbers(text)).catch((error: unknown) => this.refuse(error));
    });
  }

  close(code?: number, reason?: string): void {
    this.socket.close(code, reason?.replace(/[^ -~]/g, '?').slice(0, LONGEST_REASON));
  }

  /** graphql-ws clients reconnect after 4403 and 1013, and ask their app for a token again as they do. */
  refuse(error: unknown): void {
    const { code, message } = refusalFor(error);
    const retryable = code === 'UNAVAILABLE' || code === 'INTERNAL';
    this.close(retryable ? TRY_AGAIN_LATER : CloseCode.Forbidden, `${code}: ${message}`);
  }

  expireAt(time: number): void {
    if (this.socket.readyState !== this.socket.OPEN) return;
    const left = time - Date.now();
    if (left <= 0) return this.refuse(new TercetError('UNAUTHENTICATED', 'The token has expired. Get a new one.'));
    this.expiry = setTimeout(() => this.expireAt(time), Math.min(left, LONGEST_TIMER_MS));
  }

  /** A page of events is sent within one tick, and leaves in one write. */
  private gatherWrites(): void {
    const stream = this.request.socket;
    if (stream.writableCorked) return;
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  private ping(): void {
    if (this.unansweredPings++ < MOST_UNANSWERED_PINGS) this.socket.ping();
    else this.socket.terminate();
  }
}
