import { Global, Logger, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import pg from 'pg';
import { Settings } from '../config/settings.js';
import { Database } from './database.js';
import { SilenceWatch } from './silence-watch.js';
import { runStatement } from './sql.js';

const logger = new Logger('Database');

// Postgres looks first in the schema that has the role's name. For a role called tercet that is ours, and a module's
// entity in a table such as `session` would get our table in place of its own.
const OUR_SCHEMA_LAST = `
  SELECT set_config('search_path', string_agg(quote_ident(name), ',' ORDER BY name = 'tercet', place), false)
  FROM unnest(current_schemas(false)) WITH ORDINALITY path (name, place) HAVING bool_or(name = 'tercet')`;

// Behind a pooler, the process id that the driver was given is not the backend's.
const SET_UP = `SELECT pg_backend_pid() AS pid, (${OUR_SCHEMA_LAST})`;

@Module({ providers: [SilenceWatch], exports: [SilenceWatch] })
class SilenceWatchModule {}

@Global()
@Module({
  imports: [
    TypeOrmModule.forRootAsync({
      imports: [SilenceWatchModule],
      inject: [Settings, SilenceWatch],
      useFactory: (settings: Settings, watch: SilenceWatch) => ({
        type: 'postgres',
        driver: pg,
        autoLoadEntities: true,
        installExtensions: false,
        retryAttempts: 1,
        poolSize: settings.poolSize,
        applicationName: 'tercet',
        connectTimeoutMS: 5000,
        extra: {
          connectionString: settings.databaseUrl,
          keepAlive: true,
          // A new connection has to plan every statement again, which costs more than several runs.
          idleTimeoutMillis: 60_000,
          async onConnect(client: pg.Client) {
            // In transaction mode no backend is this connection's own, and a setting would stay behind for other clients.
            if (settings.directUrl) return watch.add(client, undefined);
            const [row] = await runStatement<{ pid: number }>(client, SET_UP);
            watch.add(client, row!.pid);
          },
        },
        poolErrorHandler: (error: Error) => logger.warn(`An idle connection was lost: ${error.message}`),
      }),
    }),
  ],
  providers: [Database],
  exports: [Database],
})
export class DatabaseModule {}
