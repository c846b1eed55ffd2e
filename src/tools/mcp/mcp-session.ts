import {
  type CallToolResult,
  Client,
  isInputRequiredResult,
  type Tool as McpTool,
  ProtocolError,
  ProtocolErrorCode,
  type Transport,
} from '@modelcontextprotocol/client';
import { beginningOf, within } from '../../platform/index.js';
import type { ToolContext } from '../tool-context.js';
import { ToolError, ToolFault } from '../tool-error.js';
import { accessRefusal, callFailure, declined, isCutOff, isTimeout } from './mcp-failure.js';
import { type McpResult, readResult } from './mcp-result.js';
import { HttpTransport } from './transports/http-transport.js';

/** Long enough for `npx` to fetch a server. */
export const CONNECT_MS = 60_000;
const PROBE_MS = 10_000;
const PING_MS = 1000;
const FROZEN_MS = 10_000;
const GOODBYE_MS = 1000;

export interface CallOptions {
  signal: AbortSignal;
  /** For each wait: progress begins a new one. */
  timeoutMs: number;
  progress?: ToolContext['progress'];
}

/** One connection to a server, in either revision of the protocol. It never reconnects, and never sends a call again. */
export class McpSession {
  private readonly client: Client;
  /** For each call in flight, the elicitations that are known to be its own. */
  private readonly calls = new Set<{ questions: unknown[] }>();
  private ignoresPing = false;

  constructor(
    private readonly server: string,
    mode: 'auto' | 'legacy',
    onToolsChanged: () => void,
  ) {
    // It declares no elicitation, so that a server that can do without asking does.
    this.client = new Client(
      { name: 'tercet', version: '1' },
      { versionNegotiation: { mode, probe: { timeoutMs: PROBE_MS } }, inputRequired: { autoFulfill: false } },
    );
    this.client.setNotificationHandler('notifications/tools/list_changed', onToolsChanged);
    this.client.fallbackRequestHandler = async ({ method, params }) => this.decline(method, params);
  }

  get isBusy(): boolean {
    return this.calls.size > 0;
  }

  async connect(transport: Transport, onClose: () => void): Promise<void> {
    const { client } = this;
    await client.connect(transport, { timeout: CONNECT_MS });
    client.onclose = onClose;
    if (client.getProtocolEra() === 'modern' && client.getServerCapabilities()?.tools?.listChanged) {
      // The list is read at intervals in any case.
      client.listen({ toolsListChanged: true }).catch(() => undefined);
    }
  }

  async listTools(): Promise<McpTool[]> {
    return (await this.client.listTools(undefined, { timeout: CONNECT_MS, cacheMode: 'bypass' })).tools;
  }

  /** Rejects if the server has restarted, gone or frozen, of which it gives no sign until it is asked something. */
  async check(): Promise<void> {
    const older = this.ignoresPing ? 'tools/list' : 'ping';
    const method = this.client.getProtocolEra() === 'modern' ? 'server/discover' : older;
    try {
      await this.client.request({ method }, { timeout: method === 'ping' ? PING_MS : FROZEN_MS });
    } catch (error) {
      // An error is an answer too.
      if (error instanceof ProtocolError && !isCutOff(error)) return;
      if (method !== 'ping' || !isTimeout(error)) throw error;
      this.ignoresPing = true;
      await this.check();
    }
  }

  async call(
    tool: McpTool,
    args: Record<string, unknown>,
    { signal, timeoutMs, progress }: CallOptions,
  ): Promise<McpResult> {
    const call = { questions: [] };
    this.calls.add(call);
    try {
      const result = await this.client.callTool(
        { name: tool.name, arguments: args },
        {
          signal,
          timeout: timeoutMs,
          onprogress: (said) =>
            progress?.({ text: said.message, fraction: said.total ? said.progress / said.total : undefined }),
          resetTimeoutOnProgress: true,
          // Without these two, the client sends the call again after a header mismatch or an elicitation.
          toolDefinition: tool,
          allowInputRequired: true,
        },
      );
      return this.read(result, call.questions);
    } catch (error) {
      throw callFailure(this.server, error, timeoutMs);
    } finally {
      this.calls.delete(call);
    }
  }

  async close(): Promise<void> {
    const { transport } = this.client;
    if (transport instanceof HttpTransport)
      await within(
        GOODBYE_MS,
        transport.terminateSession().catch(() => undefined),
      );
    await this.client.close();
  }

  private read(result: CallToolResult, questions: unknown[]): McpResult {
    if (isInputRequiredResult(result)) {
      const asked = Object.values(result.inputRequests ?? {}).map(({ params }) => params);
      if (asked.length > 0) throw new ToolError(`${declined(this.server, asked)} The call was not finished.`);
      throw new ToolFault(
        `The MCP server "${this.server}" asked for the call to be sent again, which Tercet never does.`,
      );
    }
    if (questions.length === 0) return readResult(result);

    // The server may have gone ahead without an answer, unless it says that it failed.
    const answer = JSON.stringify(readResult({ ...result, isError: false }).data);
    const message = `${declined(this.server, questions)} The server then answered: ${beginningOf(answer, 1000)}`;
    throw result.isError ? new ToolError(message) : new ToolFault(message);
  }

  /** The older revision does not say which call an elicitation is for, and of several, each may be another user's. */
  private decline(method: string, params: unknown) {
    if (method !== 'elicitation/create') throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found');
    for (const { questions } of this.calls.size === 1 ? this.calls : []) questions.push(params);
    return { action: 'decline' };
  }
}

export interface SessionPlan {
  server: string;
  stdio: boolean;
  newTransport(): Transport;
  onToolsChanged(): void;
  onClose(session: McpSession): void;
}

/**
 * Finds the revision that a server speaks. A program is first asked in the older one, since many exit or fall silent at
 * a request that they do not know. Over HTTP the newer one comes first, and the older is for servers that its probe upsets.
 */
export async function openSession(plan: SessionPlan, signal: AbortSignal): Promise<McpSession> {
  const open = async (mode: 'auto' | 'legacy') => {
    signal.throwIfAborted();
    const session = new McpSession(plan.server, mode, () => plan.onToolsChanged());
    const transport = plan.newTransport();
    const stop = () => void transport.close();
    signal.addEventListener('abort', stop);
    try {
      await session.connect(transport, () => plan.onClose(session));
      return session;
    } catch (error) {
      stop();
      throw error;
    } finally {
      signal.removeEventListener('abort', stop);
    }
  };
  try {
    return await open(plan.stdio ? 'legacy' : 'auto');
  } catch (error) {
    if (plan.stdio ? !(error instanceof ProtocolError) : accessRefusal(plan.server, error)) throw error;
    return open(plan.stdio ? 'auto' : 'legacy');
  }
}
