import type { ModuleMetadata } from '@nestjs/common';
import type { AgentsConfig } from '../agent/index.js';
import type { Identify } from '../auth/index.js';
import type { KnowledgeConfig } from '../knowledge/index.js';
import type { NotificationsConfig } from '../outbox/index.js';
import type { SettingsConfig } from '../platform/config/index.js';
import type { SchedulesConfig } from '../schedules/index.js';
import type { ToolsConfig } from '../tools/index.js';

/** The default export of `tercet.config.ts` or `.mjs`, and the argument of `createTercet`. */
export interface TercetConfig
  extends
    Omit<SettingsConfig, 'agents'>,
    AgentsConfig,
    ToolsConfig,
    NotificationsConfig,
    SchedulesConfig,
    KnowledgeConfig {
  /** Turns the claims of a verified token into the caller. */
  identify?: Identify;
  /** The team's own Nest modules. Their `@Tool()` providers and TypeORM entities are found. */
  modules?: ModuleMetadata['imports'];
}

/** Adds types to a config, and nothing else. */
export function defineConfig(config: TercetConfig): TercetConfig {
  return config;
}
