import { stat } from 'node:fs/promises';
import pLimit from 'p-limit';
import { badInput, type Limits, TercetError } from '../../platform/index.js';
import { endsEarly } from './ends-early.js';
import type { AudioType } from './media-type.js';
import { runProgram } from './run-program.js';

export const WAV_HEADER_BYTES = 44;
const BYTES_PER_MS = 32;
const CPU_SECONDS = 120;

// ffmpeg decodes what there is of a cut file and succeeds. These are its warnings for one.
const CUT_OFF =
  /ended prematurely|partial file|filesize and duration do not match|Input buffer exhausted|invalid residual|overread:/;

const decodes = pLimit(2);

/**
 * Checks a recording and decodes it into a 16 kHz, 16-bit mono WAV file beside it, whose path is returned.
 * Resolves to nothing if ffmpeg is not installed.
 */
export async function decodeAudio(
  file: string,
  type: AudioType,
  limits: Limits,
  signal?: AbortSignal,
): Promise<string | undefined> {
  if (await endsEarly(file, type)) throw damaged();

  const wav = `${file}.16k.wav`;
  // A recorded WebM does not say how long it is, so decode a little past the limit and measure that.
  const seconds = limits.audioDurationMs / 1000 + 1;
  const command = [
    ['ffmpeg', '-nostdin', '-loglevel', 'warning', '-timelimit', String(CPU_SECONDS)],
    ['-protocol_whitelist', 'file', '-f', type.demuxer, '-i', `file:${file}`],
    ['-map', '0:a:0', '-t', String(seconds), '-ac', '1', '-ar', '16000', '-c:a', 'pcm_s16le'],
    // With no tags the header has the plain 44 bytes, which is all that some engines can read.
    ['-map_metadata', '-1', '-bitexact', `file:${wav}`],
  ].flat();
  const result = await decodes(() => runProgram(command, signal));
  if (!result) return undefined;

  if (result.stderr.includes('matches no streams') && !CUT_OFF.test(result.stderr)) {
    throw new TercetError('UNSUPPORTED_MEDIA', 'The file has no audio track.');
  }
  if (!result.succeeded || CUT_OFF.test(result.stderr)) throw damaged();
  if (((await stat(wav)).size - WAV_HEADER_BYTES) / BYTES_PER_MS > limits.audioDurationMs) {
    const message = `The recording is longer than ${limits.audioDurationMs / 1000} seconds (limits.audioDurationMs).`;
    throw new TercetError('TOO_LARGE', message);
  }
  return wav;
}

function damaged(): TercetError {
  return badInput('The recording is cut off or damaged. Send the whole file.');
}
