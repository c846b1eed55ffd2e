// Follows the tutorial in an empty folder, and then uses the package in other ways. It comes from `npm pack`, or with --git from this repository's HEAD.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const USERS_CODE = `
  import { card, createTercet, defineConfig, defineTool, ToolError } from 'tercet';
  import { TercetClient } from 'tercet/client';
  import { ScriptedModel } from 'tercet/testing';
  import { z } from 'zod';

  const greet = defineTool({
    name: 'greet', description: 'Greets.', input: z.object({ name: z.string() }), effect: 'database',
    async execute({ name }, { db }) {
      // @ts-expect-error The input has its type.
      name.toFixed();
      if (!(await db.query('SELECT 1'))) throw new ToolError('No.');
      return card({ type: 'greeting.v1', data: { name }, text: name });
    },
  });
  await (await createTercet(defineConfig({ tools: [greet] }))).listen();
  const model = await ScriptedModel.start();
  // @ts-expect-error A message has text.
  await new TercetClient({ url: model.url }).send({});`;

const USERS_CONFIG = `
  import { Inject, Injectable, Module } from '@nestjs/common';
  import { defineConfig } from 'tercet';

  @Injectable() class Words { readonly text: string = 'Injected by type'; }
  @Module({ providers: [Words] }) class Own {
    @Inject() words!: Words;
    onModuleInit() { console.error(this.words.text); }
  }
  export default defineConfig({ modules: [Own] });`;

const TSC = ['node', resolve('node_modules/typescript/bin/tsc')];
const STRICT = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];

const parent = mkdtempSync(join(tmpdir(), 'tercet user '));
const project = join(parent, 'my-agent');
mkdirSync(project);

/** @param {string[]} command @param {import('node:child_process').SpawnSyncOptions} [options] */
function run([program = '', ...args], options) {
  console.log(`$ ${program} ${args.join(' ')}`);
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, encoding: 'utf8', ...options });
  assert.equal(status, 0, `It failed:\n${String(stdout)}${String(stderr)}`);
  return `${String(stdout)}${String(stderr)}`;
}

function packed() {
  run(['npm', 'pack', '--pack-destination', parent], { cwd: '.' });
  return join(parent, readdirSync(parent).find((name) => name.endsWith('.tgz')) ?? '');
}

try {
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(resolve('.')).href}` : packed();
  const [, steps = 'false'] = /```sh tested-in=\S+\n(.*?)```/s.exec(readFileSync('docs/tutorial.md', 'utf8')) ?? [];
  // `npm run -s` passes down a log level that would hide warnings.
  const npm = { npm_config_loglevel: 'warn', npm_config_audit: 'false', npm_config_prefer_offline: 'true' };
  const install = run(['bash', '--norc', '-ec', steps], { env: { ...process.env, ...npm, TERCET: source } });
  // Under older versions, some of Nest's own dependencies warn about the engine. A user's own npm config is not ours to judge.
  if (parseInt(process.versions.node) >= 24) assert.doesNotMatch(install, /npm warn (?!Unknown \w+ config)/);

  run(['npm', 'test', '--', 'test/manual.e2e', '-t', 'tutorial'], {
    cwd: '.',
    env: { ...process.env, CI: 'true', TEST_PROJECT: project },
  });
  run(['npm', 'pkg', 'set', 'type=module']);
  run([...TSC, '--noEmit', ...STRICT, 'tercet.config.ts']);
  rmSync(join(project, 'tercet.config.ts'));

  assert.match(run(['npx', 'tercet', '--version']), /^\d+\.\d+\.\d+/);
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, TERCET_MODEL: 'demo' };
  assert.match(run(['npx', 'tercet', '--eval'], { env, input: '{"prompt": "Hello"}' }), /"event":"response"/);

  for (const script of ['verify.mjs', 'local-server.mjs']) copyFileSync(join('scripts', script), join(project, script));
  run(['node', 'verify.mjs']);

  writeFileSync(join(project, 'tercet.config.ts'), USERS_CONFIG);
  assert.match(run(['npx', 'tercet', '--eval'], { env, input: '{"prompt": "Hello"}' }), /Injected by type/);

  writeFileSync(join(project, 'main.ts'), USERS_CODE);
  run([...TSC, '--noEmit', ...STRICT, 'main.ts']);

  cpSync(join(project, 'node_modules/tercet/examples/expenses'), join(project, 'expenses'), { recursive: true });
  run([...TSC, '--project', 'expenses']);
  console.log('The package installs, serves, evaluates and type-checks.');
} finally {
  rmSync(parent, { recursive: true, force: true });
}
