// Follows the part of docs/speech.md that installs and serves Whisper.
import { expect } from '@jest/globals';
import { parse as parseDotEnv } from 'dotenv';
import { freePort } from './support/free-port.js';
import { needs, startServer, tempDir } from './support/index.js';
import { blocksOf } from './support/manual/pages.js';
import { encoded, GO_FORWARD, transcribe } from './support/media.js';
import { Project } from './support/project.js';

const MINUTE = 60_000;

// It downloads PyTorch and a model, so it has to be asked for.
needs('TEST_WHISPER', 'micromamba', 'ffmpeg', 'pocketsphinx_continuous').it(
  'hears a recording through the Whisper that the manual installs',
  async () => {
    const port = String(await freePort());
    const blocks = blocksOf('docs/speech.md');
    const start = blocks.findIndex(({ marks }) => marks['tested-in']);
    const [commands, dotEnv] = blocks.slice(start).map(({ text }) => text.replace('8000', port));
    // The installers need this machine's own settings for mirrors and certificates.
    const project = new Project(tempDir(), process.env);
    const whisper = await project.start(commands, /Uvicorn running/, 15 * MINUTE);
    const tercet = await startServer({ env: { TERCET_MODEL: 'demo', ...parseDotEnv(dotEnv) } });

    const { body } = await transcribe(tercet.user(), await encoded('webm', `-f s16le -ar 16000 -i ${GO_FORWARD}`));

    expect(body).toEqual({ transcript: expect.stringMatching(/go forward (ten|10) meters/i) });
    // Otherwise pocketsphinx could have heard it.
    expect(whisper.output).toContain('POST /v1/audio/transcriptions');
  },
  20 * MINUTE,
);
