import { randomBytes, randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { INestApplicationContext } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import WebSocket from 'ws';
import type { AgentFunction } from '../agent/index.js';
import { type OpenTercet, type Tercet, openTercet, type TercetConfig } from '../app/index.js';
import { type Caller, callerOf, signToken } from '../auth/index.js';
import { TercetClient } from '../client/index.js';
import { type AgentConfig, Database, Settings } from '../platform/index.js';
import { checkTool, type ToolCheck, type ToolReport } from './check-tool.js';
import { ScriptedModel } from './scripted-model.js';
import { TestUser } from './test-user.js';

export interface TestTercetOptions {
  /** Settings, by their variables' names. Neither `process.env` nor `.env` is read. */
  env?: Record<string, string | undefined>;
  /** Use the models that the config and `env` name, instead of the scripted one. */
  realModels?: boolean;
  /** Also serve the API, on a free port of loopback and with tokens on, for `url` and `client`. */
  serve?: boolean;
}

/** The real agent with your config, in this process, on a Postgres of its own that vanishes on `close`. */
export class TestTercet {
  private readonly closing = new AbortController();

  private constructor(
    private readonly tercet: OpenTercet,
    readonly model: ScriptedModel,
  ) {
    // Each run that a test waits for listens to it.
    setMaxListeners(0, this.closing.signal);
  }

  static async start(
    config: TercetConfig = {},
    { env, realModels, serve }: TestTercetOptions = {},
  ): Promise<TestTercet> {
    const model = await ScriptedModel.start();
    const serving = serve && { PORT: '0', TERCET_JWT_SECRET: randomBytes(32).toString('hex') };
    try {
      const tercet = await openTercet(realModels ? config : withoutModels(config), {
        env: {
          TERCET_LOG_LEVEL: 'error',
          TERCET_RUNS_PER_MINUTE: '0',
          ...serving,
          ...env,
          ...(!realModels && model.env),
        },
        role: serve ? 'all' : 'worker',
        requireModel: true,
        throwaway: true,
        logFd: 2,
      });
      await (serve ? tercet.listen() : tercet.start());
      return new TestTercet(tercet, model);
    } catch (error) {
      await model.stop();
      throw error;
    }
  }

  /** For getting at the providers of your modules. */
  get app(): INestApplicationContext {
    return this.tercet.app;
  }

  get db(): EntityManager {
    return this.app.get(Database).manager;
  }

  /** For running your own migrations. */
  get databaseUrl(): string {
    return this.app.get(Settings).databaseUrl;
  }

  /** A new user, unless `userId` says who. */
  user(caller: Partial<Caller> = {}): TestUser {
    return new TestUser(this.app, callerOf({ userId: randomUUID(), ...caller }), this.closing.signal);
  }

  /** Only with `serve`. */
  get url(): string {
    if (this.app.get(Settings).role !== 'all')
      throw new Error('Start the TestTercet with { serve: true } to reach it by HTTP.');
    return this.tercet.url;
  }

  /** The real client, signed in with a token that has these claims. Your `identify` reads them. Only with `serve`. */
  client(claims: { sub: string } & Record<string, unknown>): TercetClient {
    const { url } = this;
    const { auth } = this.app.get(Settings);
    if (auth.mode !== 'jwt' || !auth.key.secret) throw new Error('To sign a token, TERCET_JWT_SECRET must be set.');
    const request = { ...auth, secret: auth.key.secret, userId: claims.sub, claims };
    return new TercetClient({ url, token: () => signToken(request), webSocket: WebSocket });
  }

  /** As `Tercet.run`. */
  readonly run: Tercet['run'] = (options) => this.tercet.run(options);

  /** Runs a tool again and again, interrupting the run at a different point each time. Run one check at a time. */
  checkTool(check: ToolCheck): Promise<ToolReport> {
    return checkTool(check, { app: this.app, model: this.model, user: this.user(check.caller) });
  }

  async close(): Promise<void> {
    this.closing.abort(new Error('The TestTercet was closed.'));
    await this.tercet.close().finally(() => this.model.stop());
  }
}

/** A stage with an endpoint of its own would otherwise be sent the test's messages. It keeps its `api`. */
function withoutModels(config: TercetConfig): TercetConfig {
  const stages = Object.entries(config.stages ?? {}).map(([name, stage]) => {
    const elsewhere = { model: undefined, baseUrl: undefined, apiKey: undefined, headers: undefined };
    return [name, { ...stage, ...elsewhere, fallbacks: [] }] as const;
  });
  const agents = Object.entries(config.agents ?? {}).map(([name, agent]): [string, AgentConfig | AgentFunction] => [
    name,
    typeof agent === 'function' ? async (context) => withoutEndpoints(await agent(context)) : withoutEndpoints(agent),
  ]);
  return { ...config, stages: Object.fromEntries(stages), agents: config.agents && Object.fromEntries(agents) };
}

/** An agent keeps its models' names and keys, so that a test can see whose reached the scripted model. */
function withoutEndpoints<Written extends AgentConfig | null | undefined>(agent: Written): Written {
  if (!agent?.stages) return agent;
  const stages = Object.entries(agent.stages).map(
    ([name, stage]) => [name, { ...stage, baseUrl: undefined, fallbacks: [] }] as const,
  );
  return { ...agent, stages: Object.fromEntries(stages) };
}
