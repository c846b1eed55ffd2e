import { stat } from 'node:fs/promises';
import type { Owner } from '../../auth/index.js';
import { badInput, FairSlots, type Limits, TercetError } from '../../platform/index.js';
import { endsEarly } from './ends-early.js';
import type { AudioType } from './media-type.js';
import { runProgram } from './run-program.js';

export const WAV_HEADER_BYTES = 44;
export const SAMPLE_RATE = 16_000;
const BYTES_PER_MS = (2 * SAMPLE_RATE) / 1000;
const CPU_SECONDS = 120;

// ffmpeg decodes what there is of a cut file and succeeds. These are its warnings for one.
const CUT_OFF =
  /ended prematurely|partial file|filesize and duration do not match|Input buffer exhausted|invalid residual|overread:/;

const decodes = new FairSlots(2);

/** The paths of two 16 kHz, 16-bit mono WAV files. */
export interface DecodedAudio {
  /** All channels together. */
  mono: string;
  /** Left less right, which is silence for a mono recording. */
  difference: string;
}

/** Checks a recording and decodes it into files beside it. Resolves to nothing if ffmpeg is not installed. */
export async function decodeAudio(
  file: string,
  type: AudioType,
  owner: Owner,
  limits: Limits,
  signal?: AbortSignal,
): Promise<DecodedAudio | undefined> {
  if (await endsEarly(file, type)) throw damaged();

  const [mono, difference] = [`${file}.mono.wav`, `${file}.difference.wav`];
  // A recorded WebM does not say how long it is, so decode a little past the limit and measure that.
  const seconds = limits.audioDurationMs / 1000 + 1;
  const output = (path: string, mix: string[]) =>
    [
      ['-map', '0:a:0', '-t', String(seconds), ...mix, '-ar', String(SAMPLE_RATE), '-c:a', 'pcm_s16le'],
      // With no tags the header has the plain 44 bytes, which is all that some engines can read.
      ['-map_metadata', '-1', '-bitexact', `file:${path}`],
    ].flat();
  const command = [
    ['ffmpeg', '-nostdin', '-loglevel', 'warning', '-timelimit', String(CPU_SECONDS)],
    ['-protocol_whitelist', 'file', '-f', type.demuxer, '-i', `file:${file}`],
    output(mono, ['-ac', '1']),
    output(difference, ['-af', 'aformat=channel_layouts=stereo,pan=mono|c0=0.5*c0-0.5*c1']),
  ].flat();
  const result = await decodes.run(owner, () => runProgram(command, signal), signal);
  if (!result) return undefined;

  if (result.stderr.includes('matches no streams') && !CUT_OFF.test(result.stderr)) {
    throw new TercetError('UNSUPPORTED_MEDIA', 'The file has no audio track.');
  }
  if (!result.succeeded || CUT_OFF.test(result.stderr)) throw damaged();
  if ((await durationOf(mono)) > limits.audioDurationMs) {
    const message = `The recording is longer than ${limits.audioDurationMs / 1000} seconds (limits.audioDurationMs).`;
    throw new TercetError('TOO_LARGE', message);
  }
  return { mono, difference };
}

/** Of a WAV file such as `decodeAudio` writes. */
export async function durationOf(wav: string): Promise<number> {
  return Math.ceil(((await stat(wav)).size - WAV_HEADER_BYTES) / BYTES_PER_MS);
}

function damaged(): TercetError {
  return badInput('The recording is cut off or damaged. Send the whole file.');
}
