import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { createDatabase, JWT_SECRET, repoRoot, runCli, tempDir, useTercet } from './support/index.js';

describe('tercet serve', () => {
  const cwd = () => tempDir({ '.env': '\uFEFFTERCET_JWT_ISSUER="https://id.test"\r\nTERCET_MODLE=x\r\nPORT=1\r\n' });
  const tercet = useTercet(() => ({
    cwd: cwd(),
    config: `import { defineConfig } from 'tercet'; export default defineConfig({ instructions: 'Be brief.' });`,
  }));

  it('accepts a token from tercet token, both having read a .env saved on Windows', async () => {
    const ask = (token: string) =>
      tercet.user().post('/graphql').auth(token, { type: 'bearer' }).send({ query: '{ sessions { nodes { id } } }' });
    const { stdout } = await runCli(['token', '--user', 'ann'], { cwd: cwd(), env: { TERCET_JWT_SECRET: JWT_SECRET } });

    expect((await ask(stdout.trim())).body).toEqual({ data: { sessions: { nodes: [] } } });
    expect((await ask(tercet.user().token)).text).toContain('UNAUTHENTICATED');
  });

  it('makes a token with further claims, and refuses claims that are no object', async () => {
    const token = (claims) =>
      runCli(['token', '--user', 'ann', '--claims', claims], { env: { TERCET_JWT_SECRET: JWT_SECRET } });
    const [good, bad, clash] = await Promise.all(['{"org": "acme"}', '["acme"]', '{"sub": "bo"}'].map(token));

    expect(JSON.parse(atob(good.stdout.split('.')[1]))).toMatchObject({ sub: 'ann', org: 'acme' });
    expect(bad).toMatchObject({ code: 1, stderr: expect.stringContaining('--claims must be a JSON object') });
    expect(clash).toMatchObject({ code: 1, stderr: expect.stringContaining('which --user sets') });
  });

  it('logs its real address and a misspelt variable, as JSON and without the chatter of the framework', () => {
    const { logs, process, url } = tercet.server;

    expect(logs).toHaveLength(process.stdout.trim().split('\n').length);
    expect(logs).toContainEqual(expect.objectContaining({ level: 'info', url }));
    expect(logs.map(({ msg }) => msg)).toContain('TERCET_MODLE is not a setting. Did you mean "TERCET_MODEL"?');
    expect(process.stdout).not.toContain('InstanceLoader');
  });

  it('says that its port is taken', async () => {
    await expect(tercet.startServer({ env: { PORT: String(tercet.server.port) } })).rejects.toThrow(
      /exited with 1:.*PORT \d+ is in use/s,
    );
  });

  it('lists every fault of its settings by name, with no stack and nothing written', async () => {
    const folder = tempDir({ 'tercet.config.mjs': 'export default { instruction: "x", limits: { pageSize: 0 } }' });

    const { code, stderr } = await runCli(['serve'], { cwd: folder, env: { PORT: 'http', HOST: '0.0.0.0' } });

    expect(code).toBe(1);
    expect(stderr.trim().split('\n')).toEqual([
      'Tercet cannot start:',
      '- PORT must be a whole number from 0 to 65535.',
      '- In the config, limits.pageSize must be more than 0.',
      '- In the config, instruction is not a known key. Did you mean "instructions"?',
      expect.stringContaining('- HOST is 0.0.0.0'),
    ]);
    expect(readdirSync(folder)).toEqual(['tercet.config.mjs']);
  });
});

describe('tercet token', () => {
  it('says that it needs the secret', async () => {
    expect(await runCli(['token', '--user', 'ann'])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('TERCET_JWT_SECRET is not set'),
    });
  });
});

describe('tercet migrate', () => {
  it('runs each migration once when several start together, needing no other setting', async () => {
    const { url, sql } = await createDatabase();
    const env = { DATABASE_URL: url, NODE_ENV: 'production' };

    const results = await Promise.all([1, 2, 3].map(() => runCli(['migrate'], { env })));

    const files = readdirSync(join(repoRoot, 'migrations')).filter((file) => file.endsWith('.ts'));
    expect(results).toMatchObject([1, 2, 3].map(() => ({ code: 0, stderr: '' })));
    expect(results.flatMap(({ stdout }) => stdout.match(/^Ran /gm) ?? [])).toHaveLength(files.length);
    expect(await sql('SELECT FROM tercet.migration')).toHaveLength(files.length);
    expect(await sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
  });

  it('names a database that it cannot reach, but not its password', async () => {
    const env = { DATABASE_URL: `postgres://app:hunter2@localhost/shop?host=${tempDir()}` };

    const { code, stderr } = await runCli(['migrate'], { env });

    expect(code).toBe(1);
    expect(stderr).toMatch(/Could not connect to Postgres at .*\/shop: .*Check DATABASE_URL/);
    expect(stderr).not.toContain('hunter2');
  });
});
