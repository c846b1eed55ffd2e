// How long `tercet --eval` takes, from spawn to exit, with a model that answers at once. Run it after `npm run build`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { ScriptedModel } from '../dist/testing/scripted-model.js';

const RUNS = 9;
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const model = await ScriptedModel.start();
const env = { PATH: process.env.PATH, TERCET_CONFIG: process.env.TERCET_CONFIG, ...model.env };

const times = [];
for (let run = 0; run < RUNS; run++) {
  const began = performance.now();
  const child = spawn(process.execPath, [cli, '--eval'], { cwd: tmpdir(), env, stdio: ['pipe', 'ignore', 'inherit'] });
  child.stdin.end('{"prompt": "Hello"}');
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`tercet --eval exited with ${code}.`);
  times.push((performance.now() - began) / 1000);
}
await model.stop();

const [least, median, most] = [0, RUNS >> 1, RUNS - 1].map((at) => times.toSorted((a, b) => a - b)[at].toFixed(2));
console.log(`Node ${process.versions.node}: median ${median} s, from ${least} to ${most} s, over ${RUNS} runs`);
