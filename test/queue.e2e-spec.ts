import { expect, it } from '@jest/globals';
import { Valkey } from './support/fleet/index.js';
import { atFileEnd, createDatabase, needs, runCli, startServer, until } from './support/index.js';

it('serves after `tercet migrate` under a role that may not change any table', async () => {
  const { url, name, sql } = await createDatabase();
  expect(await runCli(['migrate'], { env: { DATABASE_URL: url } })).toMatchObject({ code: 0 });
  const role = `${name}_server`;
  await sql(`
    CREATE ROLE ${role} LOGIN;
    GRANT USAGE ON SCHEMA tercet, tercet_queue TO ${role};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA tercet, tercet_queue TO ${role};
    GRANT USAGE ON ALL SEQUENCES IN SCHEMA tercet, tercet_queue TO ${role}`);
  atFileEnd(() => sql(`DROP OWNED BY ${role}; DROP ROLE ${role}`));

  const server = await startServer({ databaseUrl: url.replace('//tercet@', `//${role}@`) });

  expect((await server.user().sendUntilEnd('Hello')).status).toBe('COMPLETED');
  expect(server.logs.filter(({ level }) => level !== 'info')).toEqual([]);
});

needs('valkey-server').it("leaves a team's own BullMQ module on its own Redis", async () => {
  const valkey = await Valkey.create();
  const config = `
    import { BullModule, getQueueToken, Processor, WorkerHost } from '@nestjs/bullmq';
    import { Inject, Module } from '@nestjs/common';

    class Mailer extends WorkerHost {
      async process({ data }) { console.log('Mailed ' + data.to); }
    }
    Processor('mail')(Mailer);

    class MailModule {
      constructor(queue) { void queue.add('welcome', { to: 'Bo' }); }
    }
    Inject(getQueueToken('mail'))(MailModule, undefined, 0);
    Module({
      imports: [BullModule.forRoot({ connection: { url: '${valkey.url}' } }), BullModule.registerQueue({ name: 'mail' })],
      providers: [Mailer],
    })(MailModule);

    export default { modules: [MailModule] };`;

  const server = await startServer({ config });

  await until(() => server.output.includes('Mailed Bo'));
  expect((await server.user().sendUntilEnd('Hello')).status).toBe('COMPLETED');
  const keys = (await valkey.call('KEYS', '*')) as string[];
  expect(new Set(keys.map((key) => key.split(':', 2).join(':')))).toEqual(new Set(['bull:mail']));
  expect(await server.stop()).toBe(0);
});
