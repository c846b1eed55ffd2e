import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('dist/cli.js', import.meta.resolve('tercet/package.json')));

/**
 * `tercet serve` in local mode, on a free port and in a folder of its own. It sees none of the shell's settings.
 * @param {string} config The source of its tercet.config.mjs.
 * @param {Record<string, string>} env
 */
export async function startLocalServer(config, env) {
  const folder = await mkdtemp(join(tmpdir(), 'tercet-'));
  await writeFile(join(folder, 'tercet.config.mjs'), config);
  const server = spawn(process.execPath, [CLI, 'serve'], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: process.env.HOME, PORT: '0', ...env },
  });
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  };

  let output = '';
  server.stderr.on('data', (text) => (output += text));
  for await (const line of createInterface(server.stdout)) {
    output += `${line}\n`;
    if (!line.includes('Tercet is ready.')) continue;
    setImmediate(() => server.stdout.resume());
    return { url: String(JSON.parse(line).url), dataDir: join(folder, '.tercet'), stop };
  }
  await stop();
  throw new Error(`The server did not start:\n${output}`);
}
