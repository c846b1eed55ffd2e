import { expect } from '@jest/globals';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './support/free-port.js';
import {
  atFileEnd,
  cleanEnv,
  CliProcess,
  createDatabase,
  needs,
  repoRoot,
  runCli,
  tempDir,
  until,
} from './support/index.js';
import { attach, download, redBlue } from './support/media.js';
import { User } from './support/user.js';

const run = async (program, args, env = {}, cwd = repoRoot) =>
  (await promisify(execFile)(program, args, { cwd, env: cleanEnv(env) })).stdout;

/** docker-compose.yml as Compose resolves it, beside this .env. */
async function resolved(dotEnv) {
  const compose = readFileSync(join(repoRoot, 'docker-compose.yml'));
  const folder = tempDir({ 'docker-compose.yml': compose, '.env': dotEnv });
  return JSON.parse(await run('docker-compose', ['config', '--format', 'json'], {}, folder));
}

const withSecrets = async () =>
  resolved(`TERCET_MODEL=demo\n${await run(process.execPath, ['deploy/make-secrets.mjs'])}`);

function daemon([program, ...args], env) {
  const child = spawn(program, args, { cwd: tempDir(), env: cleanEnv(env), stdio: 'ignore' });
  const exited = once(child, 'exit');
  atFileEnd(() => (child.kill('SIGKILL'), exited));
}

needs('docker-compose').it('has no default secret, and publishes only the API, on loopback', async () => {
  await expect(resolved('TERCET_MODEL=demo')).rejects.toThrow('required variable');

  const { services } = await withSecrets();

  const published = Object.entries(services).flatMap(([name, { ports = [] }]) =>
    ports.map((port) => [name, port.host_ip]),
  );
  expect(published).toEqual([['api', '127.0.0.1']]);
  const { POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_DB } = services.postgres.environment;
  expect(services.api.environment.DATABASE_URL).toBe(
    `postgres://${POSTGRES_USER}:${POSTGRES_PASSWORD}@postgres:5432/${POSTGRES_DB}`,
  );
});

needs('docker-compose', 'valkey-server', 'garage').it(
  'works as plain processes with its commands and environment',
  async () => {
    // Only hosts, ports and folders change. Postgres is that of the test run.
    const [valkey, s3, rpc, admin, api] = await Promise.all(Array.from({ length: 5 }, freePort));
    const ports = { 6379: valkey, 3900: s3, 3901: rpc, 3903: admin, 4000: api };
    const local = JSON.stringify(await withSecrets())
      .replace(/(?:valkey|garage|0\.0\.0\.0|127\.0\.0\.1):(\d{4})\b/g, (_, port) => `127.0.0.1:${ports[port]}`)
      .replaceAll('0.0.0.0', '127.0.0.1')
      .replaceAll('/var/lib/garage', tempDir());
    const { services, configs } = JSON.parse(local);
    const healthy = ({ healthcheck: { test } }, env, ...options) =>
      until(() => run(test[1].replace(/^\//, ''), [...options, ...test.slice(2)], env).catch(() => undefined));

    const garageEnv = {
      ...services.garage.environment,
      GARAGE_CONFIG_FILE: join(tempDir({ toml: configs.garage.content }), 'toml'),
    };
    daemon(['garage', 'server'], garageEnv);
    daemon([...services.valkey.command, '--bind', '127.0.0.1', '--port', String(valkey)], services.valkey.environment);
    await healthy(services.garage, garageEnv);
    expect(await healthy(services.valkey, services.valkey.environment, '-p', String(valkey))).toBe('PONG\n');
    const [node, ...script] = services.bucket.entrypoint;
    for (const _ of ['first', 'again']) await run(node, script, services.bucket.environment);

    const { url: DATABASE_URL, sql } = await createDatabase();
    const processes = [services.api, ...Array(services.worker.deploy.replicas).fill(services.worker)];
    await Promise.all(
      processes.map(async (service) => {
        const PORT = String(service === services.api ? api : await freePort());
        const env = { ...service.environment, DATABASE_URL, PORT, AWS_EC2_METADATA_DISABLED: 'true' };
        const started = new CliProcess(service.command, { env });
        await until(() => started.stdout.includes('Tercet is ready.'), { what: () => started.stdout + started.stderr });
        await healthy(service, env);
      }),
    );

    const { stdout: token } = await runCli(['token', '--user', 'alice'], { env: services.api.environment });
    const alice = Object.assign(new User({ url: `http://127.0.0.1:${api}` }), { token: token.trim() });
    const photo = await attach(alice, await redBlue().png().toBuffer());
    const paused = await alice.sendUntilPaused('Lunch with Bo tomorrow at noon', { attachmentIds: [photo.id] });
    await alice.approve(paused);

    expect((await alice.events(paused)).at(-1)).toMatchObject({ outcome: 'SUCCESS' });
    expect(await alice.calendar()).toMatchObject([{ title: 'Lunch with Bo' }]);
    expect(await download(photo.url)).toHaveLength(photo.size);
    expect(await sql('SELECT bucket FROM tercet.blob')).toEqual([{ bucket: 'tercet' }]);
  },
);
