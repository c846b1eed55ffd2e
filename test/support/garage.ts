import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { atFileEnd } from './clean-up.js';
import { freePort } from './free-port.js';
import { tempDir } from './temp-dir.js';
import { until } from './until.js';

export type Garage = Awaited<ReturnType<typeof startGarage>>;

/** A real S3 server on loopback, with one private bucket. It stops when the test file ends. */
export async function startGarage() {
  const folder = tempDir();
  const [s3Port, rpcPort] = await Promise.all([freePort(), freePort()]);
  const config = join(folder, 'garage.toml');
  await writeFile(
    config,
    `metadata_dir = "${folder}/meta"
     data_dir = "${folder}/data"
     replication_factor = 1
     rpc_bind_addr = "127.0.0.1:${rpcPort}"
     rpc_public_addr = "127.0.0.1:${rpcPort}"
     rpc_secret = "${randomBytes(32).toString('hex')}"
     [s3_api]
     s3_region = "garage"
     api_bind_addr = "127.0.0.1:${s3Port}"`,
  );
  const server = spawn('garage', ['-c', config, 'server'], { stdio: 'ignore' });
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill('SIGKILL');
    await exited;
  };
  atFileEnd(stop);

  const bucket = 'tercet';
  const endpoint = `http://127.0.0.1:${s3Port}`;
  const accessKeyId = `GK${randomBytes(12).toString('hex')}`;
  const secretAccessKey = randomBytes(32).toString('hex');
  const garage = async (...args: string[]) => (await promisify(execFile)('garage', ['-c', config, ...args])).stdout;
  await until(() => garage('status').catch(() => undefined));
  const node = (await garage('node', 'id', '--quiet')).slice(0, 16);
  await garage('layout', 'assign', '--zone', 'test', '--capacity', '1G', node);
  await garage('layout', 'apply', '--version', '1');
  await garage('bucket', 'create', bucket);
  await garage('key', 'import', '--yes', accessKeyId, secretAccessKey);
  await garage('bucket', 'allow', '--read', '--write', '--key', accessKeyId, bucket);

  return {
    bucket,
    client: { endpoint, region: 'garage', credentials: { accessKeyId, secretAccessKey } },
    /** The variables that point Tercet at it, and at nothing else. */
    env: {
      S3_BUCKET: bucket,
      S3_ENDPOINT: endpoint,
      AWS_REGION: 'garage',
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    stop,
  };
}
