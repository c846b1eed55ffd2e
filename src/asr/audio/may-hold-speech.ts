import { type Band, FRAMES_PER_SECOND, sum, voicePower } from './band-levels.js';

/** -81 dB of full scale, about where the rounding of 16-bit samples lies. */
const AUDIBLE_POWER = 3 ** 2;
/** A level is the median of 180 ms, which a vowel moves and a click does not. */
const SYLLABLE_FRAMES = 9;
/** The background is the median of this many frames on either side, so it follows a microphone's gain control. */
const BACKGROUND_FRAMES = FRAMES_PER_SECOND;
/** How many standard deviations of steady noise a level must rise. */
const DEVIATIONS = 9;
/** A word that was trimmed to less than this has no background to stand out from. */
const SHORTEST_NOISE_FRAMES = FRAMES_PER_SECOND / 2;

/**
 * False for silence, steady noise and hum, for which models invent words. Speech rises and falls within a second, however
 * quiet it is and whatever lies under it. So do music and a slammed door: what is in doubt goes to the engine.
 */
export function mayHoldSpeech(bands: Band[]): boolean {
  const power = voicePower(bands);
  const audible = (_: number, at: number) => power[at]! > AUDIBLE_POWER;
  const audibleFrames = power.filter(audible).length;
  if (audibleFrames === 0) return false;
  if (power.length < SHORTEST_NOISE_FRAMES) return true;
  return bands.slice(1).some(risesAboveBackground) || isHeldNote(bands, audible);
}

function risesAboveBackground({ width, power }: Band): boolean {
  // By chance alone, the power of noise varies the more, the narrower the band and the shorter the time.
  const rise = 1 + DEVIATIONS / Math.sqrt((width * SYLLABLE_FRAMES) / FRAMES_PER_SECOND);
  const around = (at: number, reach: number) => median(power.slice(Math.max(0, at - reach), at + reach + 1));
  const reach = (SYLLABLE_FRAMES - 1) / 2;
  for (let at = reach; at < power.length - reach; at += 2) {
    const level = around(at, reach);
    if (level > AUDIBLE_POWER && level > rise * around(at, BACKGROUND_FRAMES)) return true;
  }
  return false;
}

/** A steady pitch in the range of a voice may be a drawn-out "no". From frame to frame it varies far less than noise. */
function isHeldNote(bands: Band[], audible: (power: number, frame: number) => boolean): boolean {
  const heard = bands.map(({ width, power }) => ({ width, power: power.filter(audible) }));
  const loudest = heard.reduce((one, other) => (sum(other.power) > sum(one.power) ? other : one));
  if (loudest === heard[0]) return false;
  const level = median(loudest.power);
  const spread = median(loudest.power.map((power) => Math.abs(power - level))) / level;
  return spread < 0.25 / Math.sqrt(loudest.width / FRAMES_PER_SECOND);
}

function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1]!;
}
