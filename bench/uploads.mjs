// How much memory 20 uploads of 25 MiB at once add to a server. Linux only. Run after a build: node bench/uploads.mjs
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';

const UPLOADS = 20;
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const noise = (width, height) => sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } });

const FILES = {
  wav: () =>
    execFileSync('ffmpeg', '-v error -f lavfi -i sine -ac 2 -t 148.5 -f wav -'.split(' '), { maxBuffer: 2 ** 26 }),
  png: () => noise(3400, 2565).png({ compressionLevel: 0 }).toBuffer(),
  jpeg: () => noise(6000, 4800).jpeg({ quality: 90, optimiseCoding: false }).toBuffer(),
};

async function startServer(folder) {
  const env = { PATH: process.env.PATH, PORT: '0', TERCET_DATA_DIR: folder };
  const child = spawn(process.execPath, [cli, 'serve'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'ignore'] });
  for await (const line of createInterface(child.stdout)) {
    if (line.includes('"Tercet is ready."')) return { child, url: JSON.parse(line).url };
  }
  throw new Error('The server did not start.');
}

async function upload(url, file) {
  const body = new FormData();
  body.set('file', file, 'upload');
  const response = await fetch(`${url}/v1/agent/attachments`, { method: 'POST', body });
  if (!response.ok) throw new Error(await response.text());
}

function megabytes(pid, field) {
  const kibibytes = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1];
  return Math.round((kibibytes * 1024) / 1e6);
}

for (const [format, make] of Object.entries(FILES)) {
  const file = new Blob([await make()]);
  const folder = mkdtempSync(join(tmpdir(), 'tercet-bench-'));
  chmodSync(folder, 0o755);
  const { child, url } = await startServer(folder);
  try {
    // Resets the peak that the kernel keeps.
    writeFileSync(`/proc/${child.pid}/clear_refs`, '5');
    const before = megabytes(child.pid, 'VmRSS');
    await Promise.all(Array.from({ length: UPLOADS }, () => upload(url, file)));
    const addedMB = megabytes(child.pid, 'VmHWM') - before;
    console.log(JSON.stringify({ format, fileMiB: +(file.size / 2 ** 20).toFixed(1), uploads: UPLOADS, addedMB }));
  } finally {
    child.kill();
    await once(child, 'exit');
    rmSync(folder, { recursive: true });
  }
}
