import { equal } from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { needs, tempDir, until, useTercet } from './support/index.js';
import { attach, blobFolder, blobsOnDisk, download, encoded, lookAt, redBlue, tone, upload } from './support/media.js';

const temporary = tempDir();
const limits = {
  imageBytes: 20_000_000,
  imagePixels: 12_000_000,
  audioBytes: 1_000_000,
  audioDurationMs: 5000,
  documentBytes: 1_000_000,
};
const configWith = (changes = {}) => `export default ${JSON.stringify({ limits: { ...limits, ...changes } })}`;
const tercet = useTercet({ config: configWith(), env: { TMPDIR: temporary, NODE_DISABLE_COMPILE_CACHE: '1' } });

/** `redBlue()` through heif-enc, with a quarter turn clockwise in an `irot` box, as an iPhone writes one. */
const heic = readFileSync(new URL('fixtures/sideways.heic', import.meta.url));
const png = () => redBlue().png().toBuffer();
const noise = (side) => sharp(randomBytes(side * side * 3), { raw: { width: side, height: side, channels: 3 } });
const cut = (file: Buffer) => file.subarray(0, Math.floor(file.length * 0.7));
const stored = async (file: Buffer) => download((await attach(tercet.user(), file)).url);
const refusalOf = async (pending) => {
  const { status, body } = await pending;
  return `${status} ${body.code} ${body.detail}`;
};

afterEach(() => equal(readdirSync(temporary).join(), '', 'A temporary file was left.'));

describe('an image', () => {
  it.each([
    ['JPEG', () => redBlue().jpeg().toBuffer()],
    ['CMYK JPEG', () => redBlue().toColourspace('cmyk').jpeg().toBuffer()],
    ['JPEG with a video after it', async () => Buffer.concat([await redBlue().jpeg().toBuffer(), randomBytes(999)])],
    ['16-bit PNG', () => redBlue().toColourspace('rgb16').png().toBuffer()],
    ['WebP', () => redBlue().webp().toBuffer()],
    ['GIF', () => redBlue().gif().toBuffer()],
    ['AVIF', () => redBlue().avif({ effort: 0 }).toBuffer()],
  ])('is taken as %s, whatever it is called', async (_name, make) => {
    const attachment = await attach(tercet.user(), await make());
    const image = await download(attachment.url);

    expect(attachment).toMatchObject({ mimeType: 'image/jpeg', size: image.length });
    expect(await lookAt(image)).toMatchObject({ format: 'jpeg', space: 'srgb', width: 256, colours: ['red', 'blue'] });
  });

  it('is taken as HEIC, and turned upright', async () => {
    expect(await lookAt(await stored(heic))).toMatchObject({ width: 128, height: 256, colours: ['red', 'blue'] });
  });

  it('is white where it was transparent', async () => {
    const clear = sharp({ create: { width: 8, height: 8, channels: 4, background: '#0000' } });

    expect((await lookAt(await stored(await clear.png().toBuffer()))).colours).toEqual(['white', 'white']);
  });

  it('is shrunk to what providers take, and a tall screenshot stays legible', async () => {
    const busiest = await stored(await noise(2048).png({ compressionLevel: 0 }).toBuffer());
    const photo = await stored(await redBlue(4000, 3000).jpeg().toBuffer());
    const tall = await stored(await redBlue(500, 10_000).jpeg().toBuffer());

    expect(busiest.toString('base64').length).toBeLessThan(5_000_000);
    expect(await lookAt(photo)).toMatchObject({ width: 2364, height: 1773 });
    expect(await lookAt(tall)).toMatchObject({ width: 395, height: 7900 });
  });

  it.each(['jpeg', 'png', 'webp', 'gif', 'avif', 'heic'] as const)('is refused as a cut %s', async (format) => {
    const whole = format === 'heic' ? heic : await noise(64).toFormat(format, { effort: 1 }).toBuffer();
    const part = format === 'heic' ? whole.subarray(0, -30) : cut(whole);

    expect(await refusalOf(upload(tercet.user(), part))).toMatch(/^400 BAD_USER_INPUT .*cut off/);
  });
});

needs('ffmpeg').describe('a recording', () => {
  it('is kept as it came, and can be played from the middle', async () => {
    const webm = await tone('webm');
    const { url, mimeType } = await attach(tercet.user(), webm);
    const part = await fetch(url, { headers: { Range: 'bytes=100-199' } });

    expect(mimeType).toBe('audio/webm');
    expect(await download(url)).toEqual(webm);
    expect([part.status, part.headers.get('content-range')]).toEqual([206, `bytes 100-199/${webm.length}`]);
    expect(Buffer.from(await part.arrayBuffer())).toEqual(webm.subarray(100, 200));
  });

  it.each([
    ['aac', 'audio/aac'],
    ['3gp', 'audio/3gpp'],
    ['mp4', 'audio/mp4'],
  ])('is taken as %s', async (extension, mimeType) => {
    expect(await attach(tercet.user(), await tone(extension, '-t 1 -c:a aac'))).toMatchObject({ mimeType });
  });

  it('is taken from a recorder that could not write its length', async () => {
    const wav = await tone('wav');
    wav.writeUInt32LE(0xffff_ffff, 4);
    wav.writeUInt32LE(0xffff_ffff, wav.indexOf('data') + 4);

    expect((await attach(tercet.user(), wav)).mimeType).toBe('audio/wav');
  });

  it.each(['wav', 'mp3', 'm4a', 'webm', 'ogg', 'flac', 'aac', 'caf'])('is refused as a cut %s', async (extension) => {
    expect(await refusalOf(upload(tercet.user(), cut(await tone(extension))))).toMatch(/^400 .*cut off/);
  });

  it('is refused if it is too long, too large, or a silent film', async () => {
    const user = tercet.user();
    const film = await encoded('mp4', '-f lavfi -i color=size=16x16 -t 0.1 -c:v mpeg4');

    expect(await refusalOf(upload(user, await tone('webm', '-t 7 -live 1')))).toMatch(/^413 .*limits.audioDurationMs/);
    expect(await refusalOf(upload(user, await tone('wav', '-t 4 -ar 192000')))).toMatch(/^413 .*limits.audioBytes/);
    expect(await refusalOf(upload(user, film))).toMatch(/^415 .*no audio/);
  });
});

describe('a bad upload', () => {
  const svg = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';

  it.each([
    ['nothing', async () => Buffer.alloc(0), /^400 BAD_USER_INPUT .*empty/],
    ['an SVG', async () => Buffer.from(svg), /^415 UNSUPPORTED_MEDIA .*image\/svg/],
    ['a program', async () => Buffer.from('\x7FELF\x02\x01\x01\0'), /^415 UNSUPPORTED_MEDIA .*Send an image/],
    ['too many bytes', async () => Buffer.alloc(21_000_000), /^413 TOO_LARGE .*limits.imageBytes/],
    ['too many pixels', () => redBlue(4000, 3001).jpeg().toBuffer(), /^413 TOO_LARGE .*4000 by 3001.*imagePixels/],
  ])('of %s is told why, and nothing is kept', async (_name, make, refusal) => {
    const before = blobsOnDisk(tercet.server);

    expect(await refusalOf(upload(tercet.user(), await make()))).toMatch(refusal);
    expect(blobsOnDisk(tercet.server)).toEqual(before);
  });

  it('is told what the form must look like', async () => {
    const post = () => tercet.user().post('/v1/agent/attachments');
    const image = await png();

    expect(await refusalOf(post().attach('photo', image, 'a.png'))).toMatch(/^400 .*field "file", not "photo"/);
    expect(await refusalOf(post().attach('file', image, 'a').attach('file', image, 'b'))).toMatch(/^400 .*one file/);
    expect(await refusalOf(post().field('file', '[object Object]'))).toMatch(/^400 .*sent as text/);
    expect(await refusalOf(post().field('note', 'x'))).toMatch(/^400 .*no file/);
    expect(await refusalOf(post().type('multipart/form-data').send('x'))).toMatch(/^400 .*no boundary/);
    expect(await refusalOf(post().send({ file: 'x' }))).toMatch(/^415 .*multipart\/form-data/);
    expect(await refusalOf(post().unset('Authorization').attach('file', image, 'a'))).toMatch(/^401/);
  });

  it('leaves nothing behind when its sender goes away', async () => {
    const headers = {
      Authorization: `Bearer ${tercet.user().token}`,
      'Content-Type': 'multipart/form-data; boundary=b',
    };
    const sending = request(`${tercet.server.url}/v1/agent/attachments`, { method: 'POST', headers });
    sending.on('error', () => undefined);
    sending.write(`--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n${'x'.repeat(99_999)}`);
    await until(() => readdirSync(temporary).length > 0);

    sending.destroy();

    await until(() => readdirSync(temporary).length === 0);
    expect(tercet.server.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
});

describe('a link', () => {
  it('needs no token, and cannot run as a page', async () => {
    const { headers } = await fetch((await attach(tercet.user(), await png())).url);

    expect(headers.get('content-type')).toBe('image/jpeg');
    expect(headers.get('content-security-policy')).toBe("sandbox; default-src 'none'");
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  });

  it('opens only its own file, and cannot be made to last longer', async () => {
    const [first, second] = [await attach(tercet.user(), await png()), await attach(tercet.user(), await png())];
    const altered = [
      first.url.replace(first.id, second.id),
      first.url.replace('expires=', 'expires=9'),
      first.url.split('?')[0],
    ];

    for (const url of altered) await expect(download(url)).rejects.toThrow(/^403 .*not valid/);
  });

  it('does not deliver a file that was changed in storage', async () => {
    const { id, url, size } = await attach(tercet.user(), await png());
    writeFileSync(join(blobFolder(tercet.server), 'attachments', id), Buffer.alloc(size));

    await expect(download(url)).rejects.toThrow(/fetch failed|terminated/);
  });
});

it('sweeps unattached uploads and what a crash left, while another process honours the same links', async () => {
  const kept = await attach(tercet.user(), await png());
  const leftByCrash = join(temporary, 'tercet-upload-crashed');
  mkdirSync(leftByCrash);
  utimesSync(leftByCrash, 0, 0);
  const other = await tercet.startServer({ config: configWith({ unattachedUploadMs: 1000, signedUrlMs: 1 }) });

  const { id, url } = await attach(other.user(), await png());
  await until(async () => (await tercet.sql('SELECT FROM tercet.blob WHERE id = $1', [id])).length === 0);

  expect(blobsOnDisk(other)).not.toContain(id);
  await until(() => download(url).catch((error) => error.message.includes('has expired')));
  expect(await download(kept.url.replace(tercet.server.url, other.url))).toHaveLength(kept.size);
});
