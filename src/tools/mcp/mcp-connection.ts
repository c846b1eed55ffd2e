import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import {
  type CallToolResult,
  Client,
  ProtocolError,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
  type Tool as McpTool,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Logger } from '@nestjs/common';
import { beginningOf, LONGEST_TIMER_MS, messageOf } from '../../platform/index.js';
import { ToolError } from '../tool-error.js';
import type { McpServerConfig } from './mcp-config.js';

/** Long enough for `npx` to fetch a server. */
const CONNECT_MS = 60_000;
const PING_MS = 5000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
const REFUSED: number[] = [ProtocolErrorCode.InvalidParams, ProtocolErrorCode.MethodNotFound];

/** Keeps one server connected, and reports its tools each time that it learns of them. */
export class McpConnection {
  private readonly logger = new Logger('Mcp');
  private current: { client: Client; ready: Promise<boolean> } | undefined;
  private retry: NodeJS.Timeout | undefined;
  private failures = 0;
  private callsInFlight = 0;
  private closed = false;

  constructor(
    private readonly name: string,
    private readonly config: McpServerConfig,
    private readonly maxResultBytes: number,
    private readonly onTools: (tools: McpTool[]) => void,
  ) {}

  /** Undefined if the server is down, in which case it is tried again in the background. */
  async connect(): Promise<Client | undefined> {
    if (this.closed) return undefined;
    const { client, ready } = (this.current ??= this.open());
    return (await ready) ? client : undefined;
  }

  /** A call is sent at most once. What fails before it is sent is a `ToolError`, since nothing has happened. */
  async call(tool: McpTool, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    const client = await this.answering();
    if (!client) throw new ToolError(`The MCP server "${this.name}" is not available, so the call was not made.`);
    signal.throwIfAborted();
    // Without its output schema, so that a call that has happened is not turned into a refusal.
    const { outputSchema: _unchecked, ...toolDefinition } = tool;
    this.callsInFlight++;
    try {
      return await client.callTool(
        { name: tool.name, arguments: args },
        { signal, timeout: LONGEST_TIMER_MS, toolDefinition },
      );
    } catch (error) {
      throw error instanceof ProtocolError && REFUSED.includes(error.code) ? new ToolError(error.message) : error;
    } finally {
      this.callsInFlight--;
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.retry);
    await this.current?.client.close();
  }

  /** A server that has restarted, gone or frozen gives no sign of it until it is asked something. */
  private async answering(): Promise<Client | undefined> {
    const client = await this.connect();
    // One that is at work on another call may be too busy to answer, and must not be cut off.
    if (!client || this.callsInFlight > 0) return client;
    try {
      await client.ping({ timeout: PING_MS });
    } catch (error) {
      if (!(error instanceof ProtocolError)) this.drop(client, error);
    }
    return this.connect();
  }

  private open() {
    clearTimeout(this.retry);
    const client = new Client({ name: 'tercet', version: '1' });
    const readTools = async () => {
      const { tools } = await client.listTools(undefined, { timeout: CONNECT_MS, cacheMode: 'refresh' });
      if (this.current?.client === client) this.onTools(tools);
    };
    const handshake = async () => {
      await client.connect(this.transport(), { timeout: CONNECT_MS });
      await readTools();
      client.onclose = () => this.drop(client, 'the connection closed');
      this.failures = 0;
      this.logger.log(`The MCP server "${this.name}" is connected.`);
      return true;
    };
    client.setNotificationHandler('notifications/tools/list_changed', readTools);
    const ready = handshake().catch((error: unknown) => {
      this.drop(client, error);
      return false;
    });
    return { client, ready };
  }

  private drop(client: Client, reason: unknown): void {
    if (this.closed || this.current?.client !== client) return;
    this.current = undefined;
    void client.close().catch(() => undefined);
    const delayMs = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    const why = beginningOf(messageOf(reason), 300);
    this.logger.warn(`The MCP server "${this.name}" is not available (${why}). Trying again in ${delayMs} ms.`);
    this.retry = setTimeout(() => void this.connect(), delayMs).unref();
  }

  private transport(): Transport {
    if ('url' in this.config) {
      const { url, headers = {} } = this.config;
      return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
    }
    // The client adds only PATH, HOME and the like to `env`, so none of our keys reach the server.
    const { command, args, env, cwd } = this.config;
    const maxBufferSize = 2 * this.maxResultBytes + 1024 * 1024;
    const transport = new StdioClientTransport({ command, args, env, cwd, stderr: 'pipe', maxBufferSize });
    createInterface(transport.stderr as Readable).on('line', (line) => {
      this.logger.log(`${this.name}: ${beginningOf(line, 1000)}`);
    });
    return transport;
  }
}
