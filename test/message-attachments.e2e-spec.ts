import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { Gate, needs, tempDir, until, type User, useTercet } from './support/index.js';
import {
  attach,
  blobFolder,
  blobsOnDisk,
  download,
  encoded,
  lookAt,
  phonePhoto,
  redBlue,
  tone,
} from './support/media.js';

const engine = tempDir({
  'engine.cjs': `require('fs').appendFileSync(__dirname + '/runs', '.'); console.log('lunch at noon')`,
  runs: '',
});
const tercet = useTercet({
  config: `export default {
    identify: (claims) => ({ userId: claims.sub, tenantId: claims.org, admin: false, attributes: {} }),
    stages: { organization: { images: 'url' } },
    limits: { contextImages: 2, messageAttachments: 3 },
  }`,
  env: { TERCET_ASR_COMMAND: `"${process.execPath}" "${engine}/engine.cjs"` },
});

const image = async (user: User, width = 256) => attach(user, await redBlue(width).png().toBuffer());
const bytesIn = (dataUrl: string) => Buffer.from(dataUrl.replace('data:image/jpeg;base64,', ''), 'base64');

/** Sends a message, and returns its run with what the first stage was shown. */
async function say(user: User, input) {
  const text = randomUUID();
  const run = await user.sendUntilEnd(text, input);
  const { images, body } = tercet.model.requestsFor(text)[0]!;
  const widths = await Promise.all(images.map(async (url) => (await lookAt(bytesIn(url))).width));
  return { ...run, images, widths, prompt: JSON.stringify(body.messages) };
}

async function attachmentsOf(user: User, { id }) {
  const query = 'query ($id: ID!) { run(id: $id) { input { attachments { id mimeType size url } } } }';
  return (await user.gql(query, { id })).run.input.attachments;
}

it("shows the model a phone's photo upright, and not where it was taken", async () => {
  const user = tercet.user();
  const photo = await phonePhoto();
  const GPS_TAG = Buffer.from([0x25, 0x88]);
  expect((await sharp(photo).metadata()).exif!.includes(GPS_TAG)).toBe(true);

  const { images } = await say(user, { attachmentIds: [(await attach(user, photo)).id] });

  expect(await lookAt(bytesIn(images[0]))).toMatchObject({
    width: 128,
    height: 256,
    colours: ['red', 'blue'],
    exif: undefined,
  });
});

it('still shows an image to every stage after its link has expired', async () => {
  const user = tercet.user();
  const hasty = await tercet.startServer({ role: 'api', config: 'export default { limits: { signedUrlMs: 1 } }' });
  const { id, url } = await image(user.on(hasty));
  const first = await user.on(hasty).sendUntilEnd('', { attachmentIds: [id] });
  await until(() =>
    download(url)
      .catch(() => 'expired')
      .then((outcome) => outcome === 'expired'),
  );
  let fetched;
  tercet.model.when('What was in it?', {
    plan: ['Look again'],
    answer: async ({ images }) => ((fetched = await download(images[0]!)), 'Red and blue.'),
  });

  await user.sendUntilEnd('What was in it?', { sessionId: first.sessionId });

  const [intent, execution] = tercet.model.requestsFor('What was in it?');
  const [attachment] = await attachmentsOf(user, first);
  const stored = await download(attachment.url);
  expect([bytesIn(intent!.images[0]!), bytesIn(execution!.images[0]!), fetched]).toEqual([stored, stored, stored]);
  expect(attachment).toMatchObject({ id, mimeType: 'image/jpeg', size: stored.length });
  expect((await user.session(first.sessionId)).title).toBe('Image');
});

it("shows all of a message's images, later only the newest, and a note for the rest", async () => {
  const user = tercet.user();
  const ids = await Promise.all([10, 20, 30, 40].map(async (width) => (await image(user, width)).id));

  const first = await say(user, { attachmentIds: ids.slice(0, 3) });
  const second = await say(user, { attachmentIds: ids.slice(3), sessionId: first.sessionId });

  expect([first.widths, second.widths]).toEqual([
    [10, 20, 30],
    [10, 40],
  ]);
  expect(second.prompt).toContain('2 images sent with this message: no longer shown.');
});

it('goes on with a note when an image is gone from storage', async () => {
  const user = tercet.user();
  const { id } = await image(user);
  rmSync(join(blobFolder(tercet.server), 'attachments', id));

  const { status, prompt } = await say(user, { attachmentIds: [id] });

  expect(status).toBe('COMPLETED');
  expect(prompt).toContain('could not be loaded');
});

it("treats another user's or tenant's attachment as one that does not exist", async () => {
  const owner = tercet.user({ claims: { org: 'a' } });
  const { id } = await image(owner);
  const others = [tercet.user({ claims: { org: 'a' } }), tercet.user({ userId: owner.id, claims: { org: 'b' } })];
  const notFound = { code: 'NOT_FOUND', message: `There is no attachment with the id "${id}".` };

  for (const other of others) {
    await expect(other.send('Look', { attachmentIds: [id] })).rejects.toMatchObject(notFound);
    await expect(other.gql(`mutation { transcribe(attachmentId: "${id}") { transcript } }`)).rejects.toMatchObject(
      notFound,
    );
  }
});

it('refuses bad attachmentIds, and keeps nothing of such a message', async () => {
  const user = tercet.user();
  const [used, fresh] = [(await image(user)).id, (await image(user)).id];
  const { sessionId } = await say(user, { attachmentIds: [used, used.toUpperCase()] });
  const codeFor = (attachmentIds) => user.send('Look', { attachmentIds }).catch(({ code }) => code);

  expect(await codeFor(['photo.jpg'])).toBe('BAD_USER_INPUT');
  expect(await codeFor([1, 2, 3, 4].map(() => randomUUID()))).toBe('TOO_LARGE');
  expect(await codeFor([fresh, used])).toBe('CONFLICT');

  expect((await user.gql('{ sessions { nodes { id } } }')).sessions.nodes).toEqual([{ id: sessionId }]);
  expect((await say(user, { attachmentIds: [fresh, used], sessionId })).images).toHaveLength(2);
});

it('makes one run of one requestId sent many times at once', async () => {
  const user = tercet.user();
  const input = { attachmentIds: [(await image(user)).id], requestId: 'once' };

  const runs = await Promise.all(Array.from({ length: 10 }, () => user.send('Look', input)));

  expect(new Set(runs.map(({ id }) => id)).size).toBe(1);
  expect(await attachmentsOf(user, runs[0])).toHaveLength(1);
});

needs('ffmpeg').describe('a recording on a message', () => {
  it('becomes part of its text, and is transcribed once however often the message is sent', async () => {
    const user = tercet.user();
    const input = { attachmentIds: [(await attach(user, await tone('webm'))).id], requestId: 'voice' };

    const run = await user.sendUntilEnd('Book this:', input);
    const repeat = await user.send('Book this:', input);

    expect([run.input.text, run.answer.text]).toEqual([
      'Book this:\n\nlunch at noon',
      'You said: Book this:\n\nlunch at noon',
    ]);
    expect(await attachmentsOf(user, run)).toMatchObject([{ mimeType: 'audio/webm' }]);
    expect([repeat.id, readFileSync(join(engine, 'runs'), 'utf8')]).toEqual([run.id, '.']);
  });

  it('is refused if it is silent and there is nothing else', async () => {
    const user = tercet.user();
    const { id } = await attach(user, await encoded('wav', '-f lavfi -i anullsrc -t 1'));

    await expect(user.send('', { attachmentIds: [id] })).rejects.toThrow('no speech was heard');
  });
});

it("erases a session's images when it is deleted in mid-run, and no others", async () => {
  const user = tercet.user();
  const [doomed, other] = [await image(user), await image(user)];
  const gate = new Gate();
  tercet.model.when('Describe it slowly', async () => (await gate.pass(), 'Late.'));
  const run = await user.send('Describe it slowly', { attachmentIds: [doomed.id] });
  const events = user.followSession(run.sessionId, 0);
  await events.waitFor('RUN_STARTED');
  const request = await tercet.model.waitForRequest('Describe it slowly');

  await user.deleteSession(run.sessionId);

  await Promise.all([events.all(), until(() => request.closed)]);
  await until(async () => (await tercet.sql('SELECT FROM tercet.attachment WHERE id = $1', [doomed.id])).length === 0);
  expect(blobsOnDisk(tercet.server).filter((id) => [doomed.id, other.id].includes(id))).toEqual([other.id]);
});
