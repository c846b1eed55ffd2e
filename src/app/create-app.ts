import type { Server } from 'node:http';
import { type DynamicModule, type INestApplication, type LoggerService, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { AgentModule, agentsConfigModule } from '../agent/index.js';
import { AgUiModule } from '../api/ag-ui/index.js';
import { ChatModule } from '../api/chat/index.js';
import { RestModule } from '../api/rest/index.js';
import { AuthModule } from '../auth/index.js';
import { RunExportModule } from '../eval/from-run/index.js';
import { KnowledgeToolsModule } from '../knowledge/index.js';
import { OutboxModule, webhookSecrets } from '../outbox/index.js';
import {
  type AgentSettings,
  checkPooler,
  configuredSecrets,
  configureHttp,
  createLogger,
  DatabaseModule,
  GraphqlModule,
  HealthModule,
  migrate,
  migrateQueue,
  secretsOf,
  type Settings,
  SettingsModule,
} from '../platform/index.js';
import { TercetRunner } from '../runner/index.js';
import { SchedulesModule } from '../schedules/index.js';
import { SessionsModule } from '../sessions/index.js';
import { TelemetryModule } from '../telemetry/index.js';
import { ToolsModule } from '../tools/index.js';
import { WebModule } from '../web/index.js';
import type { TercetConfig } from './tercet-config.js';

/** What only answers requests, and so is left out of a worker. */
const API_MODULES = [GraphqlModule, RestModule, AgUiModule, ChatModule, RunExportModule, WebModule];

@Module({})
class AppModule {
  static register(settings: Settings, config: TercetConfig): DynamicModule {
    const { identify, agents, beforeRun, budgets, tools, calendar, files, mcpServers, modules = [] } = config;
    return {
      module: AppModule,
      imports: [
        SettingsModule.register(settings),
        DatabaseModule,
        HealthModule,
        AuthModule.register({ identify }),
        ToolsModule.register({ tools, calendar, files, mcpServers }),
        agentsConfigModule({ agents, beforeRun, budgets, refreshCaller: config.refreshCaller }),
        OutboxModule.register({ on: config.on, webhooks: config.webhooks }),
        AgentModule,
        SessionsModule,
        SchedulesModule.register({ schedules: config.schedules }),
        KnowledgeToolsModule.register({ knowledge: config.knowledge }),
        TelemetryModule,
        ...(settings.role === 'worker' ? [] : API_MODULES),
        ...modules,
      ],
      global: true,
      providers: [TercetRunner],
      exports: [TercetRunner],
    };
  }
}

/** Migrates the database and assembles the Nest application, which is not yet initialised. */
export async function createApp(
  settings: Settings,
  config: TercetConfig,
  logFd: 1 | 2,
): Promise<{ app: INestApplication<Server>; logger: LoggerService; runner: TercetRunner }> {
  const secrets = secretsOf(
    settings,
    [...givenToMcpServers(config), ...webhookSecrets(config), config.judge, config.judge?.headers],
    fixedAgents(settings, config),
  );
  const logger = await createLogger({ level: settings.logLevel, fd: logFd, secrets });
  const { databaseWaitMs } = settings.limits;
  let isWaiting = false;
  const wait = {
    until: Date.now() + databaseWaitMs,
    onFailure(failure: string) {
      if (!isWaiting) logger.warn(`${failure} Waiting up to ${databaseWaitMs} ms (limits.databaseWaitMs).`, 'Database');
      isWaiting = true;
    },
  };
  const migrations = await migrate(settings, wait);
  if (migrations.length > 0) logger.log('The database was migrated.', { migrations }, 'Database');
  await Promise.all([migrateQueue(settings), checkPooler(settings, wait)]);

  const app = await NestFactory.create<INestApplication<Server>>(
    AppModule.register(settings, config),
    new ExpressAdapter(),
    // Without forceCloseConnections, an open event stream would hold up the shutdown for good.
    { logger, bodyParser: false, abortOnError: false, forceCloseConnections: true },
  );
  configureHttp(app, settings);
  return { app, logger, runner: app.get(TercetRunner) };
}

/** What a server prints or answers goes to the log, and may quote these. */
function givenToMcpServers({ mcpServers = {} }: TercetConfig): unknown[] {
  return Object.values<object | undefined>(mcpServers).flatMap((server) => [
    (server as { oauth?: unknown } | undefined)?.oauth,
    ...configuredSecrets(server).map((secret) => ({ secret })),
  ]);
}

function fixedAgents({ resolveAgent }: Settings, { agents = {} }: TercetConfig): AgentSettings[] {
  return Object.entries(agents)
    .filter(([, written]) => typeof written !== 'function')
    .map(([name, written]) => resolveAgent(name, written))
    .filter((agent) => 'stages' in agent);
}
