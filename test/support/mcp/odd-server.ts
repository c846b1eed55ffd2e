import { randomUUID } from 'node:crypto';
import { serve } from './serve.js';

export type Revision = '2025-11-25' | '2026-07-28';

export interface OddCall {
  args: Record<string, unknown>;
  params: Record<string, unknown>;
  request: Request;
  /** An event stream. `send` takes the rest of a JSON-RPC message, whose id is by default the call's. */
  stream: (write: (send: (message: object) => void) => unknown) => Response;
}

/** A result, a result as JSON text, or a whole response. */
type Reply = object | string | Response;

/** An MCP server over HTTP that speaks one revision only, and does what the official packages will not. */
export class OddServer {
  url = '';
  up = true;
  /** The names of the tools called, once for each request. */
  readonly calls: string[] = [];
  readonly sessions = new Set<string>();
  /** The client's answers to the server's own requests. */
  readonly answers: unknown[] = [];
  /** Listed besides the `tools`. */
  moreItems: unknown[] = [];
  /** A response from it ends the request. */
  intercept: (method: string, request: Request) => Response | undefined | Promise<Response> = () => undefined;

  constructor(
    private readonly revision: Revision,
    private readonly tools: Record<string, (call: OddCall) => Reply | Promise<Reply>>,
  ) {}

  async start(): Promise<void> {
    this.url = `${await serve((request) => this.handle(request))}/mcp`;
  }

  timesCalled(name: string): number {
    return this.calls.filter((called) => called === name).length;
  }

  private async handle(request: Request): Promise<Response> {
    if (!this.up) throw new Error('Down.');
    const session = request.headers.get('mcp-session-id');
    if (request.method === 'DELETE') this.sessions.delete(session);
    if (request.method !== 'POST') return new Response(null, { status: 405 });

    const { id, method, params, result } = await request.json();
    const intercepted = await this.intercept(method, request);
    if (intercepted) return intercepted;
    const modern = this.revision === '2026-07-28';
    const refuse = (status: number, code: number) =>
      Response.json({ jsonrpc: '2.0', id, error: { code, message: 'Refused.' } }, { status });
    const answer = (value: Reply, headers = {}) => {
      const json = typeof value === 'string' ? value : JSON.stringify(value);
      return new Response(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${json}}`, {
        headers: { 'content-type': 'application/json', ...headers },
      });
    };

    const capabilities = { tools: {} };
    if (modern && request.headers.get('mcp-method') !== method) return refuse(400, -32_020);
    if (modern && method === 'server/discover') return answer({ supportedVersions: [this.revision], capabilities });
    if (!modern && method === 'initialize') {
      const headers = { 'mcp-session-id': randomUUID() };
      this.sessions.add(headers['mcp-session-id']);
      return answer(
        { protocolVersion: this.revision, capabilities, serverInfo: { name: 'odd', version: '1' } },
        headers,
      );
    }
    if (!modern && !this.sessions.has(session)) return refuse(session ? 404 : 400, -32_000);
    if (result) this.answers.push(result);
    if (id === undefined || result) return new Response(null, { status: 202 });
    if (!modern && method === 'ping') return answer({});
    if (method === 'tools/list') {
      const own = Object.keys(this.tools).map((name) => ({ name, inputSchema: { type: 'object' } }));
      return answer({ tools: [...this.moreItems, ...own] });
    }
    if (method !== 'tools/call') return refuse(200, -32_601);

    this.calls.push(params.name);
    const call = { args: params.arguments, params, request, stream: (write) => eventStream(id, write) };
    const reply = await (this.tools[params.name]?.(call) ?? said('Done.'));
    return reply instanceof Response ? reply : answer(reply);
  }
}

export const said = (text: string) => ({ content: [{ type: 'text', text }] });

function eventStream(id: unknown, write: Parameters<OddCall['stream']>[0]): Response {
  const body = new ReadableStream({
    async start(output) {
      await write((message) => {
        const whole = { jsonrpc: '2.0', ...(!('method' in message) && { id }), ...message };
        output.enqueue(Buffer.from(`data: ${JSON.stringify(whole)}\n\n`));
      });
      output.close();
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}
