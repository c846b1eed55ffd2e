import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { beforeAll, expect, it } from '@jest/globals';
import { atFileEnd, needs, type Server, tempDir, until, useTercet } from './support/index.js';
import { attach, encoded, GO_FORWARD, redBlue, tone, transcribe } from './support/media.js';

const TRANSCRIBE =
  'mutation ($id: ID!, $language: String) { transcribe(attachmentId: $id, language: $language) { transcript } }';

const temporary = tempDir();
const tercet = useTercet({ env: { TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: '1' } });

const spoken = (extension, options: string[] = []) =>
  encoded(extension, [`-f s16le -ar 16000 -i ${GO_FORWARD}`, ...options].join(' '));
const outcomeOf = async (pending) => {
  const { status, body } = await pending;
  return body.transcript ?? `${status} ${body.code} ${body.detail}`;
};

needs('ffmpeg', 'pocketsphinx_continuous', ...(existsSync(GO_FORWARD) ? [] : ['pocketsphinx-testdata'])).describe(
  'with pocketsphinx and no settings',
  () => {
    it.each(['wav', 'wav -ar 44100 -ac 2', 'mp3', 'm4a', 'webm', 'ogg', 'flac'])(
      'hears the words in %s',
      async (format) => {
        const [extension, ...options] = format.split(' ');
        const { body } = await transcribe(tercet.user(), await spoken(extension, options)).expect(200);

        expect(body).toEqual({ transcript: 'go forward ten meters' });
        expect(readdirSync(temporary)).toEqual([]);
      },
    );

    it.each([
      ['wav', 'c1=-1*c0'],
      ['mp3', 'c1=-0.9*c0'],
    ])('hears the words in %s with one channel inverted', async (extension, right) => {
      const inverted = await spoken(extension, [`-af pan=stereo|c0=c0|${right}`]);

      expect(await outcomeOf(transcribe(tercet.user(), inverted))).toBe('go forward ten meters');
    });

    it('splits a long recording at its pauses, and keeps every word in order', async () => {
      const server = await tercet.startServer({ role: 'api', env: { TERCET_ASR_SPLIT_SECONDS: '5' } });
      const thrice = await spoken('wav', ['-af aloop=2:99999']);

      expect(await outcomeOf(transcribe(server.user(), thrice))).toMatch(/^(go forward ten meters ?){3}$/);
      expect(readdirSync(temporary)).toEqual([]);
    });

    it("transcribes the caller's own recording, and no one else's", async () => {
      const user = tercet.user();
      const { id } = await attach(user, await spoken('ogg'));

      expect((await user.gql(TRANSCRIBE, { id, language: 'en-US' })).transcribe.transcript).toBe(
        'go forward ten meters',
      );
      await expect(tercet.user({ admin: true }).gql(TRANSCRIBE, { id })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    });

    it('gives nothing for silence, and does not guess at another language', async () => {
      const silence = await encoded('wav', '-f lavfi -i anullsrc -t 1');
      const korean = transcribe(tercet.user(), await spoken('wav')).field('language', 'ko');

      expect(await outcomeOf(transcribe(tercet.user(), silence))).toBe('');
      expect(await outcomeOf(korean)).toMatch(/^503 UNAVAILABLE .*"ko".*TERCET_ASR_MODEL/);
    });
  },
);

it('refuses what is not a recording, and says why', async () => {
  const user = tercet.user();
  const png = await redBlue().png().toBuffer();
  const { id } = await attach(user, png);

  expect(await outcomeOf(transcribe(user, png))).toMatch(/^415 .*image\/png/);
  expect(await outcomeOf(transcribe(user, Buffer.alloc(0)))).toMatch(/^400 .*empty/);
  expect(await outcomeOf(transcribe(user, Buffer.alloc(26 * 2 ** 20)))).toMatch(/^413 .*limits.audioBytes/);
  expect(await outcomeOf(transcribe(user, png).field('language', '--help'))).toMatch(/^400 .*language must be/);
  expect(await outcomeOf(user.post('/v1/agent/asr/transcribe').attach('file', png, 'a'))).toMatch(/^400 .*"audio"/);
  await expect(user.gql(TRANSCRIBE, { id })).rejects.toMatchObject({ code: 'UNSUPPORTED_MEDIA' });
  await expect(user.gql(TRANSCRIBE, { id: 'x' })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  expect(readdirSync(temporary)).toEqual([]);
});

needs('ffmpeg').describe('with other local settings', () => {
  it('says what to install or set when there is no engine', async () => {
    const bare = await tercet.startServer({ env: { PATH: tempDir() } });

    expect(await outcomeOf(transcribe(bare.user(), await tone('wav')))).toMatch(
      /^503 UNAVAILABLE .*TERCET_ASR_MODEL.*TERCET_ASR_COMMAND.*install ffmpeg, pocketsphinx/,
    );
  });

  it('runs a command of your choice, and reports one that fails or hangs', async () => {
    const folder = tempDir({
      'my engine.cjs': `
      const [language, file] = process.argv.slice(2);
      const wav = require('fs').readFileSync(file);
      if (language === 'fr') process.exit(3);
      if (language === 'de') setInterval(() => {}, 1000);
      console.log(' ' + language + '\\n [BLANK_AUDIO]\\n', wav.readUInt32LE(24), 'Hz');`,
    });
    const server = await tercet.startServer({
      config: 'export default { limits: { transcriptionMs: 3000 } }',
      env: { TERCET_ASR_COMMAND: `"${process.execPath}" "${folder}/my engine.cjs" {language} {file}` },
    });
    const mp3 = await tone('mp3');
    const heard = (language) => outcomeOf(transcribe(server.user(), mp3).field('language', language));

    expect(await heard('')).toBe('auto 16000 Hz');
    expect(await heard('pt-BR')).toBe('pt 16000 Hz');
    expect(await heard('fr')).toMatch(/^502 UPSTREAM_FAILED .*engine failed/);
    expect(await heard('de')).toMatch(/^502 UPSTREAM_FAILED .*limits.transcriptionMs/);
  });
});

needs('ffmpeg').describe('with an endpoint', () => {
  const KEY = 'the-speech-key';
  const seen: { url; form: FormData; headers; closed: boolean }[] = [];
  let env;
  let server: Server;

  /** Like the real ones it goes by the file's extension, and hears words in anything. The language picks a fault. */
  const endpoint = createServer((request, response) => {
    void buffer(request).then(async (body) => {
      const { url, headers } = request;
      const form = await new Response(body, { headers: { 'Content-Type': headers['content-type']! } }).formData();
      const entry = { url, form, headers, closed: false };
      seen.push(entry);
      response.on('close', () => (entry.closed = true));
      const reply = (status, json) =>
        response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(json));
      const language = form.get('language');
      if (url?.split('?')[0] !== '/v1/audio/transcriptions' || form.get('model') !== 'ears') return reply(404, {});
      if (!/\.(wav|mp3|m4a|webm|ogg|flac)$/.test((form.get('file') as File).name)) return reply(400, {});
      if (language === 'fr') return reply(401, { error: { message: `Incorrect API key: ${KEY}` } });
      if (language === 'it') return response.writeHead(200, { 'Content-Type': 'text/html' }).end('<h1>Welcome</h1>');
      if (language !== 'de') reply(200, { text: ' Thanks for watching. ' });
    });
  });

  beforeAll(async () => {
    await once(endpoint.listen(0, '127.0.0.1'), 'listening');
    atFileEnd(() => endpoint.close().closeAllConnections());
    const url = `http://127.0.0.1:${(endpoint.address() as { port: number }).port}/v1`;
    env = { TERCET_ASR_MODEL: 'ears', TERCET_ASR_BASE_URL: url, OPENAI_ORG_ID: 'org-private' };
    server = await tercet.startServer({ env: { ...env, TERCET_ASR_API_KEY: KEY } });
  });

  it('sends it a WAV file, the language and its own key', async () => {
    const pending = transcribe(server.user(), await tone('caf')).field('language', 'ko-KR');

    expect(await outcomeOf(pending)).toBe('Thanks for watching.');
    const { form, headers } = seen.at(-1)!;
    expect([form.get('language'), await (form.get('file') as File).slice(0, 4).text()]).toEqual(['ko', 'RIFF']);
    expect([headers.authorization, headers['openai-organization']]).toEqual([`Bearer ${KEY}`, undefined]);
  });

  it("keeps its address's query, and sends it none of the headers that the environment has for OpenAI", async () => {
    const other = await tercet.startServer({
      env: {
        ...env,
        TERCET_ASR_BASE_URL: `${env.TERCET_ASR_BASE_URL}?api-version=1`,
        OPENAI_CUSTOM_HEADERS: 'X-Gateway-Key: for-openai-alone',
      },
    });

    const outcome = await outcomeOf(transcribe(other.user(), await tone('wav')));

    const { url, headers } = seen.at(-1)!;
    expect([outcome, url, headers['x-gateway-key']]).toEqual([
      'Thanks for watching.',
      '/v1/audio/transcriptions?api-version=1',
      undefined,
    ]);
  });

  it('sends it no part longer than TERCET_ASR_SPLIT_SECONDS, and fails whole if it cannot split', async () => {
    const splitting = { ...env, TERCET_ASR_SPLIT_SECONDS: '30' };
    const [able, bare] = await Promise.all([
      tercet.startServer({ env: splitting }),
      tercet.startServer({ env: { ...splitting, PATH: tempDir() } }),
    ]);
    const long = await tone('mp3', '-t 49');
    seen.length = 0;

    const outcome = await outcomeOf(transcribe(able.user(), long).field('language', 'en'));

    const seconds = seen.map(({ form }) => ((form.get('file') as File).size - 44) / 32_000);
    expect(outcome).toBe(seconds.map(() => 'Thanks for watching.').join(' '));
    expect(Math.max(...seconds)).toBeLessThanOrEqual(30);
    expect(seconds.reduce((total, part) => total + part)).toBeCloseTo(49, 0);
    expect(await outcomeOf(transcribe(bare.user(), long))).toMatch(/^503 .*TERCET_ASR_SPLIT_SECONDS needs "ffmpeg"/);
  });

  it('says in the log, once, that its server may keep only 30 seconds of a recording', async () => {
    const warnings = () => server.logs.filter(({ msg }) => msg.includes('TERCET_ASR_SPLIT_SECONDS'));
    await transcribe(server.user(), await tone('mp3', '-t 29')).expect(200);
    expect(warnings()).toEqual([]);

    for (const _ of ['first', 'again']) await transcribe(server.user(), await tone('mp3', '-t 35')).expect(200);

    await until(() => warnings().length > 0);
    expect(warnings()).toHaveLength(1);
  });

  it('does not let it invent words for the noise of a room, but passes on a quiet sound', async () => {
    const noise = await encoded('webm', '-f lavfi -i anoisesrc=c=pink:a=0.02:seed=1 -t 4');

    expect(await outcomeOf(transcribe(server.user(), noise))).toBe('');
    const quiet = await tone('wav', '-t 1 -af volume=0.05');
    expect(await outcomeOf(transcribe(server.user(), quiet))).toBe('Thanks for watching.');
  });

  it('says what to check when it fails, without the key', async () => {
    const wav = await tone('wav');
    const heard = (language) => outcomeOf(transcribe(server.user(), wav).field('language', language));

    expect(await heard('fr')).toBe('502 UPSTREAM_FAILED The speech endpoint answered 401. Check TERCET_ASR_API_KEY.');
    expect(await heard('it')).toMatch(/^502 UPSTREAM_FAILED .*no transcript/);
    expect(server.output).toContain('Incorrect API key');
    expect(server.output).not.toContain(KEY);
  });

  it('hangs up on it when the caller goes away', async () => {
    const pending = transcribe(server.user(), await tone('wav')).field('language', 'de');
    pending.end(() => undefined);
    const waiting = await until(() => seen.find(({ form }) => form.get('language') === 'de'));

    void pending.abort();

    expect(await until(() => waiting.closed)).toBe(true);
  });

  it('passes on what it takes when there is no ffmpeg, with no key but its own', async () => {
    const bare = await tercet.startServer({ env: { ...env, PATH: tempDir(), TERCET_ASR_LANGUAGE_FIELD: 'languages' } });
    const webm = await tone('webm');

    await transcribe(bare.user(), webm).field('language', 'en').expect(200);

    const { form, headers } = seen.at(-1)!;
    const file = form.get('file') as File;
    expect([file.name, Buffer.from(await file.arrayBuffer())]).toEqual(['audio.webm', webm]);
    expect([form.getAll('languages[]'), form.get('language'), headers.authorization]).toEqual([
      ['en'],
      null,
      undefined,
    ]);
    expect(await outcomeOf(transcribe(bare.user(), await tone('caf')))).toMatch(/^415 .*needs ffmpeg/);
  });
});
