import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, it } from '@jest/globals';
import { atFileEnd, until, useTercet } from './support/index.js';
import { attach, download, redBlue, upload } from './support/media.js';

const objects = new Map<string, Buffer>();

/** Takes the bucket only in the host's name, and grants no listing. It is reached as a proxy, so no name is looked up. */
async function serve(request, response) {
  const body = await buffer(request);
  const { pathname } = new URL(request.url, 'http://s3.test');
  if (request.headers.host === 'files.s3.test' && request.method === 'PUT') objects.set(pathname, body);
  if (objects.has(pathname)) response.end(request.method === 'GET' ? objects.get(pathname) : undefined);
  else response.writeHead(403).end('<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>');
}
const store = createServer((request, response) => void serve(request, response));

const tercet = useTercet(async () => {
  await once(store.listen(0, '127.0.0.1'), 'listening');
  atFileEnd(() => store.close());
  const env = {
    HTTP_PROXY: `http://127.0.0.1:${store.address().port}`,
    S3_BUCKET: 'files',
    S3_ENDPOINT: 'http://s3.test',
    AWS_ACCESS_KEY_ID: 'test-key',
    AWS_SECRET_ACCESS_KEY: 'test-secret',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return { role: 'api', env };
});

it('names the setting for a store that refuses path style, and tells the truth about a lost file', async () => {
  const image = await redBlue().png().toBuffer();
  await upload(tercet.user(), image).expect(500);
  await until(() => tercet.server.output.includes('S3_FORCE_PATH_STYLE=false'));

  await tercet.server.restart({ env: { S3_FORCE_PATH_STYLE: 'false' } });
  const { url, size } = await attach(tercet.user(), image);
  expect(await download(url)).toHaveLength(size);

  objects.clear();
  await expect(download(url)).rejects.toThrow(/^500 .*the file is lost/);
  await until(() => tercet.server.output.includes('s3:ListBucket'));
});
