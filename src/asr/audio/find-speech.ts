import type { DecodedAudio } from '../../storage/index.js';
import { type Band, bandLevels, FRAMES_PER_SECOND, sliceOf, sum, voicePower } from './band-levels.js';
import { mayHoldSpeech } from './may-hold-speech.js';
import { splitAtPauses } from './split-at-pauses.js';
import { writeSpan } from './wav-file.js';

interface Track {
  wav: string;
  bands: Band[];
}

/** The WAV files to transcribe, in order, each of at most `longestSeconds`. There are none if nobody speaks. */
export async function findSpeech(audio: DecodedAudio, longestSeconds = Infinity): Promise<string[]> {
  const track = await trackWithSpeech(audio);
  if (!track) return [];
  const spans = splitAtPauses(voicePower(track.bands), longestSeconds * FRAMES_PER_SECOND);
  if (spans.length === 1) return [track.wav];

  const spoken = spans.filter(({ start, end }) => mayHoldSpeech(sliceOf(track.bands, start, end)));
  // A short sound may have been cut in two, and stand out in neither half.
  return Promise.all((spoken.length > 0 ? spoken : spans).map((span) => writeSpan(track.wav, span)));
}

/** Where one channel is wired the wrong way round, a voice cancels out of the sum and is whole in the difference. */
async function trackWithSpeech({ mono, difference }: DecodedAudio): Promise<Track | undefined> {
  const [both, apart] = await Promise.all([measure(mono), measure(difference)]);
  // Two microphones far apart give a sum and a difference of about the same power. The sum is then the usual choice.
  const cancels = sum(voicePower(apart.bands)) > 2 * sum(voicePower(both.bands));
  return (cancels ? [apart, both] : [both, apart]).find(({ bands }) => mayHoldSpeech(bands));
}

const measure = async (wav: string): Promise<Track> => ({ wav, bands: await bandLevels(wav) });
