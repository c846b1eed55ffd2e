import { createServer } from 'node:http';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { freePort } from './support/free-port.js';
import { startGarage } from './support/garage.js';
import { JWT_SECRET, needs, startServer, until, useTercet } from './support/index.js';
import { attach, download, tone, transcribe } from './support/media.js';
import { startOtlpReceiver } from './support/otlp-receiver.js';
import { listenOnLoopback, localTls, PROXY_PASSWORD, startProxy } from './support/proxy.js';

/** Every server of these tests is on loopback, which by default is reached directly. */
const EVEN_LOOPBACK = '<-loopback>';

const tercet = useTercet();
const keys = await generateKeyPair('ES256');
let proxy: Awaited<ReturnType<typeof startProxy>>;

async function serveJson(json: unknown): Promise<string> {
  const server = createServer((request, response) => {
    request.resume().on('end', () => response.setHeader('Content-Type', 'application/json').end(JSON.stringify(json)));
  });
  return `http://${await listenOnLoopback(server)}`;
}

/** The only worker, so that it is the one to call the model. */
async function restartWith(env) {
  const cleared = Object.fromEntries(Object.keys(tercet.server.options.env ?? {}).map((name) => [name, undefined]));
  await tercet.server.restart({ env: { ...cleared, ...tercet.model.env, TERCET_JWT_SECRET: JWT_SECRET, ...env } });
}

beforeAll(async () => {
  proxy = await startProxy();
  tercet.model.when('Hello', { answer: 'Hi.' });
});

needs('openssl', 'garage', 'ffmpeg').describe('behind a proxy', () => {
  describe.each([
    ['HTTP_PROXY', 'http', /^(GET|POST|PUT) http:/],
    ['https_proxy', 'https', /^CONNECT /],
  ])('that %s names', (variable, scheme, how) => {
    let urls, receiver, user;

    beforeAll(async () => {
      const tls = localTls();
      const at = (url) => (scheme === 'https' ? tls.secure(url) : url);
      const garage = await startGarage();
      receiver = await startOtlpReceiver();
      urls = {
        OPENAI_BASE_URL: await at(tercet.model.url),
        TERCET_ASR_BASE_URL: await at(await serveJson({ text: 'Heard.' })),
        TERCET_JWKS_URL: await at(await serveJson({ keys: [await exportJWK(keys.publicKey)] })),
        S3_ENDPOINT: await at(garage.env.S3_ENDPOINT),
        OTEL_EXPORTER_OTLP_ENDPOINT: await at(receiver.url),
      };
      await restartWith({
        ...garage.env,
        ...urls,
        [variable]: proxy.url,
        NO_PROXY: EVEN_LOOPBACK,
        NODE_EXTRA_CA_CERTS: tls.certificate,
        TERCET_JWT_SECRET: undefined,
        TERCET_ASR_MODEL: 'ears',
        OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
        OTEL_BSP_SCHEDULE_DELAY: '50',
      });
      const claims = new SignJWT({ sub: scheme }).setProtectedHeader({ alg: 'ES256' }).setExpirationTime('1h');
      user = Object.assign(tercet.user(), { token: await claims.sign(keys.privateKey) });
    });

    const firstCarried = (url) => proxy.carried(url)[0];

    it("fetches the identity provider's keys through it", async () => {
      await user.gql('{ viewer { __typename } }');

      expect(firstCarried(urls.TERCET_JWKS_URL)).toMatch(how);
    });

    it('calls the model through it', async () => {
      expect((await user.sendUntilEnd('Hello')).answer.text).toBe('Hi.');
      expect(firstCarried(urls.OPENAI_BASE_URL)).toMatch(how);
    });

    it('sends traces through it', async () => {
      await receiver.waitFor(await user.sendUntilEnd('Hello'), 1);

      expect(firstCarried(urls.OTEL_EXPORTER_OTLP_ENDPOINT)).toMatch(how);
    });

    it('transcribes through it', async () => {
      expect((await transcribe(user, await tone('wav'))).body).toEqual({ transcript: 'Heard.' });
      expect(firstCarried(urls.TERCET_ASR_BASE_URL)).toMatch(how);
    });

    it('stores and reads files through it, one after another, and those large enough for "Expect: 100-continue"', async () => {
      for (const seconds of [1, 30, 1]) {
        const recording = await tone('wav', `-t ${seconds}`);
        expect((await download((await attach(user, recording)).url)).equals(recording)).toBe(true);
      }

      expect(firstCarried(urls.S3_ENDPOINT)).toMatch(how);
    });
  });

  it("keeps the collector's own certificate, which its SDK reads from the environment", async () => {
    const tls = localTls();
    const receiver = await startOtlpReceiver();
    const url = await tls.secure(receiver.url);
    await restartWith({
      HTTPS_PROXY: proxy.url,
      NO_PROXY: EVEN_LOOPBACK,
      OTEL_EXPORTER_OTLP_ENDPOINT: url,
      OTEL_EXPORTER_OTLP_CERTIFICATE: tls.certificate,
    });

    await tercet.user().sendUntilEnd('Hello');

    await until(() => receiver.requests.length > 0);
    expect(proxy.carried(url)).not.toEqual([]);
  });
});

it.each([
  ['is on this machine', () => undefined],
  ['is in NO_PROXY', () => `${EVEN_LOOPBACK},127.0.0.0/24`],
])('goes straight to a model that %s', async (_, noProxy) => {
  await restartWith({ HTTP_PROXY: proxy.url, NO_PROXY: noProxy() });
  proxy.seen.length = 0;

  expect((await tercet.user().sendUntilEnd('Hello')).answer.text).toBe('Hi.');
  expect(proxy.seen).toEqual([]);
});

needs('ffmpeg').it('names a proxy that refuses, without its password', async () => {
  await restartWith({
    HTTP_PROXY: `http://somebody:${encodeURIComponent(PROXY_PASSWORD)}@${proxy.host}`,
    NO_PROXY: EVEN_LOOPBACK,
    TERCET_ASR_MODEL: 'ears',
  });

  await transcribe(tercet.user(), await tone('wav')).expect(502);

  await until(() => tercet.server.output.includes(`(407), through the proxy at ${proxy.host} that HTTP_PROXY names`));
  expect(tercet.server.output).not.toContain('word-of-the-proxy');
});

it('names a proxy that is down in the error of a run', async () => {
  const down = `127.0.0.1:${await freePort()}`;
  await restartWith({ HTTP_PROXY: down, NO_PROXY: EVEN_LOOPBACK });

  const { error } = await tercet.user().sendUntilEnd('Hello');

  expect(error.message).toContain(`ECONNREFUSED, through the proxy at ${down} that HTTP_PROXY names`);
});

it('lets go of a model call that waits for a silent proxy', async () => {
  let tunnels = 0;
  const silent = await listenOnLoopback(createServer().on('connect', () => (tunnels += 1)));
  const server = await startServer({
    config:
      'export default { limits: { modelFirstTokenMs: 300, modelSilenceMs: 300 }, stages: { intent: { retries: 0 } } }',
    env: { TERCET_MODEL: 'any', OPENAI_BASE_URL: `https://${silent}/v1`, HTTPS_PROXY: silent, NO_PROXY: EVEN_LOOPBACK },
  });

  expect((await server.user().sendUntilEnd('Hello')).error).toEqual({
    code: 'MODEL_FAILED',
    message: expect.stringContaining('had not begun its answer after 300 ms'),
  });
  await until(() => tunnels > 0);
});
