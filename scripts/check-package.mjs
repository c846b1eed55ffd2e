// Installs the package in an empty folder and uses it there: from `npm pack`, or with --git from this repository's HEAD.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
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

const project = mkdtempSync(join(tmpdir(), 'tercet user '));

/** @param {string[]} command @param {import('node:child_process').SpawnSyncOptions} [options] */
function run([program = '', ...args], options) {
  console.log(`$ ${program} ${args.join(' ')}`);
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, encoding: 'utf8', ...options });
  assert.equal(status, 0, `It failed:\n${String(stdout)}${String(stderr)}`);
  return `${String(stdout)}${String(stderr)}`;
}

function packed() {
  run(['npm', 'pack', '--pack-destination', project], { cwd: '.' });
  return `./${readdirSync(project).find((name) => name.endsWith('.tgz'))}`;
}

try {
  const source = process.argv.includes('--git') ? `git+${pathToFileURL(resolve('.')).href}` : packed();
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  // `npm run -s` passes down a log level that would hide warnings.
  const install = run(['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=warn', source]);
  // Under older versions, some of Nest's own dependencies warn about the engine. A user's own npm config is not ours to judge.
  if (parseInt(process.versions.node) >= 24) assert.doesNotMatch(install, /npm warn (?!Unknown \w+ config)/);

  assert.match(run(['npx', 'tercet', '--version']), /^\d+\.\d+\.\d+/);
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, TERCET_MODEL: 'demo' };
  assert.match(run(['npx', 'tercet', '--eval'], { env, input: '{"prompt": "Hello"}' }), /"event":"response"/);

  for (const script of ['verify.mjs', 'local-server.mjs']) copyFileSync(join('scripts', script), join(project, script));
  run(['node', 'verify.mjs']);

  writeFileSync(join(project, 'tercet.config.ts'), USERS_CONFIG);
  assert.match(run(['npx', 'tercet', '--eval'], { env, input: '{"prompt": "Hello"}' }), /Injected by type/);

  writeFileSync(join(project, 'main.ts'), USERS_CODE);
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2023'];
  run(['node', resolve('node_modules/typescript/bin/tsc'), ...options, 'main.ts']);
  console.log('The package installs, serves, evaluates and type-checks.');
} finally {
  rmSync(project, { recursive: true, force: true });
}
