import { afterEach, beforeAll } from '@jest/globals';
import { ScriptedModel, type ScriptedModelOptions } from '../../src/testing/scripted-model.js';
import { atFileEnd } from './clean-up.js';
import { createDatabase, type TestDatabase } from './database.js';
import { checkInvariants } from './invariants.js';
import { type Server, type ServerOptions, startServer } from './server.js';
import type { User, UserOptions } from './user.js';

export interface TercetOptions extends Omit<ServerOptions, 'model' | 'databaseUrl'> {
  /** What the scripted model insists on. */
  provider?: ScriptedModelOptions;
}

export class TercetUnderTest {
  model!: ScriptedModel;
  database!: TestDatabase;
  server!: Server;

  readonly sql: TestDatabase['sql'] = (text, values) => this.database.sql(text, values);

  user(options?: UserOptions): User {
    return this.server.user(options);
  }

  /** One more process with the first one's database, data folder, model and settings, but for these changes. */
  startServer(changes: ServerOptions = {}): Promise<Server> {
    const { options } = this.server;
    return startServer({ ...options, ...changes, env: { ...options.env, ...changes.env } });
  }
}

/**
 * A scripted model, a database and a server for the tests of a file or a `describe`. Pass a function where the options
 * need something that must be started first.
 *
 * ```ts
 * const tercet = useTercet({ config: 'export default { instructions: "Be brief." }' });
 *
 * it('answers', async () => {
 *   tercet.model.when('Hello', { answer: 'Hi.' });
 *   expect((await tercet.user().sendUntilEnd('Hello')).answer.text).toBe('Hi.');
 * });
 * ```
 */
export function useTercet(
  options: TercetOptions | ((tercet: TercetUnderTest) => TercetOptions | Promise<TercetOptions>) = {},
): TercetUnderTest {
  const tercet = new TercetUnderTest();

  beforeAll(async () => {
    tercet.model = await ScriptedModel.start(typeof options === 'function' ? {} : options.provider);
    atFileEnd(() => tercet.model.stop());
    tercet.database = await createDatabase();
    const chosen = typeof options === 'function' ? await options(tercet) : options;
    tercet.server = await startServer({ ...chosen, model: tercet.model, databaseUrl: tercet.database.url });
  });

  afterEach(() => checkInvariants(tercet));

  return tercet;
}
