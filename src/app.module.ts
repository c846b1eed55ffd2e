import { type DynamicModule, Module } from '@nestjs/common';
import { AgUiModule } from './ag-ui/index.js';
import { AgentModule } from './agent/index.js';
import { AuthModule } from './auth/index.js';
import { DatabaseModule, GraphqlModule, HealthModule, type Settings, SettingsModule } from './platform/index.js';
import { RestModule } from './rest/index.js';
import { TelemetryModule } from './telemetry/index.js';
import type { TercetConfig } from './tercet-config.js';
import { ToolsModule } from './tools/index.js';
import { WebModule } from './web/index.js';

/** What only answers requests, and so is left out of a worker. */
const API_MODULES = [GraphqlModule, RestModule, AgUiModule, WebModule];

@Module({})
export class AppModule {
  static register(settings: Settings, config: TercetConfig): DynamicModule {
    const { identify, tools, calendar, files, mcpServers, modules = [] } = config;
    return {
      module: AppModule,
      imports: [
        SettingsModule.register(settings),
        DatabaseModule,
        HealthModule,
        AuthModule.register({ identify }),
        ToolsModule.register({ tools, calendar, files, mcpServers }),
        AgentModule,
        TelemetryModule,
        ...(settings.role === 'worker' ? [] : API_MODULES),
        ...modules,
      ],
    };
  }
}
