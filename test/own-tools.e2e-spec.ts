import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { fitting } from './support/card-schemas.js';
import { createDatabase, repoRoot, runCli, tempDir, useTercet } from './support/index.js';
import { perform, propose } from './support/tool-calls.js';

const config = `
  import { Inject, Module } from '@nestjs/common';
  import { TypeOrmModule } from '@nestjs/typeorm';
  import { Tool } from 'tercet';
  import { Entity, PrimaryColumn } from 'typeorm';

  const copy = await import(process.env.OTHER_COPY);
  const cycle = {};
  cycle.self = cycle;
  const OUTCOMES = {
    throws() { throw new Error('password=hunter2'); },
    'throws no error'() { throw Object.create(null); },
    'throws what cannot be read'() { throw new Proxy({}, { getPrototypeOf() { throw Object.create(null); } }); },
    hangs: () => new Promise(() => {}),
    'returns undefined'() {},
    'returns null': () => null,
    'returns a BigInt': () => ({ id: 1234567890123456789n, tags: new Set(['a']) }),
    'returns a cycle': () => cycle,
    'is refused'() { throw new copy.ToolError('No such customer.'); },
    'returns a lot': () => 'x'.repeat(100_000),
    works: () => ({ fine: true }),
  };
  const options = (effect) => ({
    name: effect, effect, description: 'Misbehaves.', input: { type: 'object' }, approval: 'never', timeoutMs: 1500,
  });

  // The app's own entity has the name and the table name of one of Tercet's.
  class Session {}
  PrimaryColumn('text')(Session.prototype, 'sid');
  Entity('session')(Session);
  class Writer {
    constructor(prefix) { this.prefix = prefix; }
    async execute({ how }, { db }) {
      await db.save(Session, { sid: this.prefix + how });
      return OUTCOMES[how]();
    }
  }
  Inject('PREFIX')(Writer, undefined, 0);
  Tool(options('database'))(Writer);
  class AppModule {}
  Module({
    imports: [TypeOrmModule.forFeature([Session])],
    providers: [Writer, { provide: 'PREFIX', useValue: 'tool that ' }],
  })(AppModule);

  export default {
    calendar: false,
    files: { root: process.env.FILES },
    modules: [AppModule],
    tools: ['read', 'external'].map((effect) => ({ ...options(effect), execute: ({ how }) => OUTCOMES[how]() })),
  };`;

const tercet = useTercet(async ({ sql, database }) => {
  // With Postgres's default search path, which for a role called tercet begins at Tercet's schema.
  await sql(`
    ALTER DATABASE ${database.name} SET search_path = "$user", public;
    CREATE TABLE session (sid text PRIMARY KEY);
    CREATE TABLE migrations (id serial, timestamp bigint, name text);
    INSERT INTO session VALUES ('theirs');
    INSERT INTO migrations VALUES (1, 1900000000000, 'Theirs1900000000000');`);
  const copy = join(tempDir(), 'tool-error.mjs');
  cpSync(join(repoRoot, 'dist/tools/tool-error.js'), copy);
  return { config, env: { OTHER_COPY: copy, FILES: tempDir() } };
});

const rowsOf = (how) => tercet.sql('SELECT FROM public.session WHERE sid = $1', [`tool that ${how}`]);

it("leaves the app's own session and migrations tables as they were", async () => {
  await tercet.user().sendUntilEnd('Hello');

  expect(await tercet.sql('SELECT * FROM public.session')).toEqual([{ sid: 'theirs' }]);
  expect(await tercet.sql('SELECT name FROM public.migrations')).toEqual([{ name: 'Theirs1900000000000' }]);
  expect(await tercet.sql(`SELECT FROM pg_tables WHERE schemaname = 'public'`)).toHaveLength(2);
});

it.each([
  ['throws', 'failed unexpectedly'],
  ['hangs', 'did not finish within 1500 ms'],
  ['throws no error', 'failed unexpectedly'],
  ['throws what cannot be read', 'failed unexpectedly'],
  ['returns a cycle', 'circular'],
])('goes on with an error card, and none of its writes, after a tool that %s', async (how, words) => {
  const effects = ['read', 'database', 'external'];
  const calls = await Promise.all(effects.map((tool) => perform(tercet, tercet.user(), tool, { how })));

  expect(calls.map(({ status }) => status)).toEqual(['FAILED', 'FAILED', 'OUTCOME_UNKNOWN']);
  for (const { card, run } of calls) {
    expect(fitting(card)).toMatchObject({ type: 'error_card.v1', text: expect.stringContaining(words) });
    expect(JSON.stringify(run)).not.toContain('hunter2');
    expect(run.answer.text).toBe('Done.');
  }
  expect(await rowsOf(how)).toEqual([]);
});

it.each([
  ['returns undefined', { done: true }],
  ['returns null', {}],
  ['returns a BigInt', { id: '1234567890123456789', tags: ['a'] }],
])('succeeds, and keeps its writes, with a tool that %s', async (how, data) => {
  const effects = ['read', 'database', 'external'];
  const calls = await Promise.all(effects.map((tool) => perform(tercet, tercet.user(), tool, { how })));

  for (const { status, card } of calls) expect([status, fitting(card).data]).toEqual(['SUCCEEDED', data]);
  expect(await rowsOf(how)).toHaveLength(1);
});

it("finds a module's tool, injects its services, and commits its entity", async () => {
  const { card } = await perform(tercet, tercet.user(), 'database', { how: 'works' });

  expect(fitting(card)).toMatchObject({ type: 'json_card.v1', data: { fine: true } });
  expect(await rowsOf('works')).toHaveLength(1);
});

it('ships the schema of the card that stands for a large result', async () => {
  const { card } = await perform(tercet, tercet.user(), 'read', { how: 'returns a lot' });

  expect(fitting(card).type).toBe('stored_result_card.v1');
});

it('knows a ToolError from another copy of the package', async () => {
  const call = await perform(tercet, tercet.user(), 'external', { how: 'is refused' });

  expect(call).toMatchObject({ status: 'FAILED', card: { text: 'No such customer.' } });
});

it('offers the file tools, which ask before writing, and no calendar when the config says so', async () => {
  const run = await propose(tercet, tercet.user(), 'create_file', { file_path: 'a.txt', content: 'A' });

  expect(run.approvals[0].preview.text).toBe('Create a.txt:\nA');
  expect(tercet.model.requestsFor(run.input.text).at(-1).functions.join()).not.toContain('calendar');
});

it('does not start with a misspelt tool in a stage', async () => {
  const { code, stderr } = await runCli(['serve'], {
    config: `export default { stages: { intent: { tools: ['list_calender_events'] } } }`,
    env: { PORT: '0', DATABASE_URL: (await createDatabase()).url },
  });

  expect(code).toBe(1);
  expect(stderr).toContain('Did you mean "list_calendar_events"?');
});
