import { type INestApplicationContext, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { AuthModule } from '../../auth/index.js';
import { type Environment, loadSettings } from '../../platform/config/index.js';
import { createLogger, DatabaseModule, migrate, secretsOf, SettingsModule } from '../../platform/index.js';
import { openPrivatePostgres } from '../../platform/private-postgres/index.js';
import type { TercetConfig } from '../tercet-config.js';

// An entry of its own, since the server loads the framework only while Postgres starts.

@Module({})
class OneModule {}

/** One module, on the server's own database and storage. It takes no run, and listens on no port. */
export async function withModule(
  module: Type,
  config: TercetConfig,
  env: Environment,
  work: (app: INestApplicationContext) => Promise<void>,
): Promise<void> {
  const loaded = loadSettings(env, config);
  const database = loaded.databaseUrl
    ? { url: loaded.databaseUrl, close: () => Promise.resolve() }
    : await openPrivatePostgres(loaded.dataDir);
  let app: INestApplicationContext | undefined;
  try {
    await migrate({ ...loaded, databaseUrl: database.url });
    const logger = await createLogger({ level: 'warn', fd: 2, secrets: secretsOf(loaded) });
    const imports = [
      SettingsModule.register({ ...loaded, databaseUrl: database.url }),
      DatabaseModule,
      AuthModule.register(),
      module,
    ];
    app = await NestFactory.createApplicationContext({ module: OneModule, imports }, { logger, abortOnError: false });
    await work(app);
  } finally {
    await app?.close();
    await database.close();
  }
}
