import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { expect, it } from '@jest/globals';
import { useTercet } from './support/index.js';
import { redBlue, upload } from './support/media.js';

const tercet = useTercet({ role: 'api' });
const REFUSED = { code: 'TOO_LARGE', detail: expect.stringContaining('limits.imageMemoryBytes') };

/** A small 16-bit PNG whose header says that it is large. Decoded, it would be found to be cut off. */
async function pngOf(width: number, height: number, progressive: boolean) {
  const png = await redBlue().ensureAlpha().toColourspace('rgb16').png({ progressive }).toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

it.each([
  ['large and interlaced', 14_400, 14_400, true],
  ['very wide', 2_000_000, 10, false],
])('refuses a PNG that is %s from its header alone', async (_, width, height, interlaced) => {
  expect((await upload(tercet.user(), await pngOf(width, height, interlaced))).body).toMatchObject(REFUSED);
});

it('counts the whole of an image only if it is decoded whole', async () => {
  const small = await tercet.startServer({ config: 'export default { limits: { imageMemoryBytes: 2_000_000 } }' });
  const answerTo = async (image) => (await upload(small.user(), await image.toBuffer())).body;
  const tall = () => redBlue(128, 8000);

  for (const image of [tall().jpeg(), tall().png()]) expect(await answerTo(image)).toHaveProperty('url');
  for (const image of [
    tall().jpeg({ progressive: true, optimiseCoding: true }),
    tall().png({ progressive: true }),
    tall().gif({ effort: 1 }),
    tall().webp({ effort: 0 }),
    redBlue(300, 300).avif({ effort: 0 }),
  ]) {
    expect(await answerTo(image)).toMatchObject(REFUSED);
  }
});

it('holds a HEIC image to the limit too', async () => {
  const small = await tercet.startServer({ config: 'export default { limits: { imageMemoryBytes: 300_000 } }' });
  const heic = readFileSync(new URL('fixtures/sideways.heic', import.meta.url));

  expect((await upload(small.user(), heic)).body).toMatchObject(REFUSED);
});
