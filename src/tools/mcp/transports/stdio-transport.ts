import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { proxyVariables, within } from '../../../platform/index.js';
import type { StdioServer } from '../mcp-config.js';
import { readMessage } from './read-message.js';
import type { TransportOptions } from './transport-options.js';

const EXIT_MS = 2000;
const NEWLINE = 0x0a;

/** The official transport gives no access to a message's text, and rounds the integers in it. */
export class StdioTransport implements Transport {
  onclose?: Transport['onclose'];
  onerror?: Transport['onerror'];
  onmessage?: Transport['onmessage'];
  private child: ChildProcessWithoutNullStreams | undefined;
  private exited: Promise<void> = Promise.resolve();
  private line = { parts: [] as Buffer[], bytes: 0 };

  constructor(
    private readonly server: StdioServer,
    private readonly options: TransportOptions,
  ) {}

  async start(): Promise<void> {
    const { command, args = [], cwd } = this.server;
    // The defaults are only PATH, HOME and the like, so none of our keys reach the server.
    const env = { ...getDefaultEnvironment(), ...proxyVariables(), ...this.server.env };
    const child = (this.child = spawn(command, args, {
      env,
      cwd,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams);
    this.exited = new Promise((resolve) => child.once('close', resolve));
    child.once('close', () => this.onclose?.());
    for (const source of [child, child.stdin]) source.on('error', (error: Error) => this.onerror?.(error));

    child.stdout.on('data', (chunk: Buffer) => this.split(chunk));
    createInterface(child.stderr).on('line', (line) => this.options.log(line));
    await once(child, 'spawn');
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve, reject) => {
      this.child!.stdin.write(`${JSON.stringify(message)}\n`, (error) => (error ? reject(error) : resolve()));
    });
  }

  /** In the order that the protocol asks for: the end of input, SIGTERM, SIGKILL. */
  async close(): Promise<void> {
    const { child } = this;
    if (!child) return;
    child.stdin.end();
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await within(EXIT_MS, this.exited);
      child.kill(signal);
    }
    // A process that the server started may still hold the other ends.
    for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
  }

  private receive(line: string): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(readMessage(line, this.options.warn));
    } catch {
      // Some servers print a banner on stdout.
      return;
    }
    this.onmessage?.(message);
  }

  /** Not with readline, which has no limit, and in newer Nodes ends a line at a U+2028 inside a string. */
  private split(chunk: Buffer): void {
    let rest = chunk;
    for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
      this.receive(Buffer.concat([...this.line.parts, rest.subarray(0, end)]).toString());
      this.line = { parts: [], bytes: 0 };
      rest = rest.subarray(end + 1);
    }
    this.line.parts.push(rest);
    if ((this.line.bytes += rest.length) <= this.options.maxMessageBytes) return;
    this.options.warn('a message is larger than limits.toolResultBytes allows');
    this.child?.stdout.destroy();
    void this.close();
  }
}
