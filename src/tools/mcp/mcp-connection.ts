import type { Tool as McpTool, Transport } from '@modelcontextprotocol/client';
import { Logger } from '@nestjs/common';
import {
  beginningOf,
  configuredSecrets,
  hideSecrets,
  type Limits,
  messageOf,
  resultWithin,
  secretsIn,
  whyUnreachable,
  withoutSecrets,
} from '../../platform/index.js';
import { ToolError } from '../tool-error.js';
import { AccessRefused, type Authorization, type Credentials } from './credentials.js';
import type { McpServerConfig } from './mcp-config.js';
import type { McpCall } from './mcp-definitions.js';
import { accessRefusal } from './mcp-failure.js';
import type { McpResult } from './mcp-result.js';
import { CONNECT_MS, type McpSession, openSession } from './mcp-session.js';
import { HttpTransport } from './transports/http-transport.js';
import { StdioTransport } from './transports/stdio-transport.js';

export interface ConnectionOptions {
  server: string;
  config: McpServerConfig;
  credentials: Credentials;
  limits: Pick<Limits, 'toolResultBytes'>;
}

/** A server as one set of credentials reaches it. It opens a session when one is needed, and replaces one that has died. */
export class McpConnection {
  /** Called when the server's tools may have changed. */
  onStale = (): void => undefined;
  private readonly logger = new Logger('Mcp');
  private readonly warned = new Set<string>();
  private authorization: Authorization = { headers: {} };
  private session: McpSession | undefined;
  private opening: { session: Promise<McpSession>; stop: AbortController } | undefined;
  /** For each piece of work in flight, every authorization that its requests may have gone out with. */
  private readonly uses = new Set<Authorization[]>();
  private closed = false;
  private stopped = false;

  constructor(private readonly options: ConnectionOptions) {}

  listTools(): Promise<McpTool[]> {
    return this.inUse(() => this.authorized(async () => (await this.answering()).listTools()));
  }

  /** What fails before the call is sent is a `ToolError`, since nothing has happened. */
  call(call: McpCall): Promise<McpResult> {
    return this.inUse(async () => this.send(await this.readyFor(call), call));
  }

  /** Work in flight is left to finish, unless `now`. */
  async close({ now = false } = {}): Promise<void> {
    this.closed = true;
    this.stopped ||= now;
    if (now || this.uses.size === 0) await this.disconnect();
  }

  /** For the log. */
  describe(error: unknown): string {
    const { config } = this.options;
    return beginningOf(this.hide('url' in config ? whyUnreachable(error, config.url) : messageOf(error)), 300);
  }

  private async inUse<T>(work: () => Promise<T>): Promise<T> {
    const use = [this.authorization];
    this.uses.add(use);
    try {
      return await work();
    } catch (error) {
      if (error instanceof Error) {
        for (const field of ['message', 'stack'] as const) Reflect.set(error, field, this.hide(error[field] ?? ''));
      }
      throw error;
    } finally {
      this.uses.delete(use);
      if (this.uses.size === 0 && this.closed) void this.disconnect();
    }
  }

  private authorizeWith(authorization: Authorization): void {
    this.authorization = authorization;
    for (const use of this.uses) use.push(authorization);
  }

  private async readyFor({ readyMs }: McpCall): Promise<McpSession> {
    try {
      return await resultWithin(
        readyMs,
        this.authorized(() => this.answering()),
      );
    } catch (error) {
      if (error instanceof ToolError) throw error;
      const unavailable = `The MCP server "${this.options.server}" is not available`;
      this.logger.warn(`${unavailable} for a call (${this.describe(error)}).`);
      throw new ToolError(`${unavailable}, so the call was not made.`);
    }
  }

  private async send(session: McpSession, { tool, args, isRead, ...options }: McpCall): Promise<McpResult> {
    const { credentials, server } = this.options;
    const sent = this.authorization;
    try {
      return await session.call(tool, args, options);
    } catch (error) {
      if (!isUnauthorized(error) || !credentials.renew) throw error;
      const renewed = await credentials.renew(sent).catch((failure: unknown) => {
        throw failure instanceof ToolError ? failure : error;
      });
      this.authorizeWith(renewed);
    }
    if (isRead) return session.call(tool, args, options);
    throw new ToolError(
      `The MCP server "${server}" refused a token that has now been renewed. The call was not sent again.`,
    );
  }

  /** Only for work that may be done twice. */
  private async authorized<T>(work: () => Promise<T>): Promise<T> {
    const { credentials, server } = this.options;
    const attempt = (authorization: Authorization) => {
      this.authorizeWith(authorization);
      return work().catch((error: unknown) => Promise.reject(accessRefusal(server, error) ?? error));
    };
    const first = await credentials.current();
    try {
      return await attempt(first);
    } catch (error) {
      if (!isUnauthorized(error) || !credentials.renew) throw error;
    }
    const second = await credentials.renew(first);
    try {
      return await attempt(second);
    } catch (error) {
      if (isUnauthorized(error)) await credentials.discard?.(second);
      throw error;
    }
  }

  private async answering(): Promise<McpSession> {
    const { session } = this;
    if (!session) return this.open();
    try {
      // One that is at work on another call may be too busy to answer, and must not be cut off.
      if (!session.isBusy) await session.check();
      return session;
    } catch (error) {
      if (accessRefusal(this.options.server, error)) throw error;
      if (session.isBusy) return session;
      this.drop(session);
      return this.session ?? this.open();
    }
  }

  private open(): Promise<McpSession> {
    if (this.opening) return this.opening.session;
    if (this.stopped || (this.closed && this.uses.size === 0))
      return Promise.reject(new Error('the connection was closed'));
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(new Error(`no answer within ${CONNECT_MS} ms`)), CONNECT_MS).unref();
    const plan = {
      server: this.options.server,
      stdio: 'command' in this.options.config,
      newTransport: () => this.transport(),
      onToolsChanged: () => this.onStale(),
      onClose: (session: McpSession) => this.drop(session),
    };
    const session = openSession(plan, stop.signal)
      .then((opened) => (this.session = opened))
      .finally(() => {
        clearTimeout(timer);
        this.opening = undefined;
      });
    this.opening = { session, stop };
    return session;
  }

  private drop(session: McpSession): void {
    if (this.session !== session) return;
    this.session = undefined;
    this.logger.warn(`A connection to the MCP server "${this.options.server}" was lost.`);
    void session.close().catch(() => undefined);
    this.onStale();
  }

  private async disconnect(): Promise<void> {
    this.opening?.stop.abort(new Error('the connection was closed'));
    const { session } = this;
    this.session = undefined;
    await session?.close().catch(() => undefined);
  }

  private transport(): Transport {
    const { server, config, limits } = this.options;
    const options = {
      // A result may come twice, as text and as structure.
      maxMessageBytes: 2 * limits.toolResultBytes + 1024 * 1024,
      log: (line: string) => this.logger.log(`${server}: ${beginningOf(line, 1000)}`),
      warn: (problem: string) => {
        if (!this.warned.has(problem)) this.logger.warn(`The MCP server "${server}": ${problem}.`);
        this.warned.add(problem);
      },
    };
    return 'url' in config
      ? new HttpTransport(config.url, () => this.authorization, options)
      : new StdioTransport(config, options);
  }

  private hide(text: string): string {
    const sent = [...new Set([this.authorization, ...[...this.uses].flat()])].flatMap(secretsIn);
    return hideSecrets(withoutSecrets(text, [...sent, ...configuredSecrets(this.options.config)]), []);
  }
}

function isUnauthorized(error: unknown): boolean {
  return error instanceof AccessRefused && error.status === 401;
}
