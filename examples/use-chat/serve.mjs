// Bundles the app, and serves it on loopback.
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const folder = fileURLToPath(new URL('.', import.meta.url));
const { TERCET_URL = 'http://127.0.0.1:4000', PORT = '5173' } = process.env;

const bundler = await context({
  absWorkingDir: folder,
  entryPoints: ['main.tsx'],
  outdir: 'public',
  bundle: true,
  write: false,
  define: { TERCET_URL: JSON.stringify(TERCET_URL) },
});
const { port } = await bundler.serve({ servedir: 'public', host: '127.0.0.1', port: Number(PORT) });
console.log(`Open http://127.0.0.1:${port}`);
