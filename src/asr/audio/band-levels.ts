import { createReadStream } from 'node:fs';
import { SAMPLE_RATE, WAV_HEADER_BYTES } from '../../storage/index.js';

export const FRAMES_PER_SECOND = 50;
const FRAME_SAMPLES = SAMPLE_RATE / FRAMES_PER_SECOND;
export const FRAME_BYTES = 2 * FRAME_SAMPLES;

/** In Hz. The lowest band is where mains hum and rumble lie, and the others are those of a voice. */
const EDGES = [30, 200, 400, 800, 1400, 2400, 4000];

export interface Band {
  width: number;
  /** The mean square of 16-bit samples, for each frame. */
  power: number[];
}

/** How loud a decoded recording is over time, in each band from the lowest up. */
export async function bandLevels(wav: string): Promise<Band[]> {
  const filters = EDGES.slice(1).map((high, at) => {
    const low = EDGES[at]!;
    // Twice over, or a loud hum would leak into the bands above it.
    return { width: high - low, stages: [bandPass(low, high), bandPass(low, high)], power: [] as number[] };
  });
  const chunks = createReadStream(wav, { start: WAV_HEADER_BYTES, highWaterMark: 100 * FRAME_BYTES });
  const frame = new Float64Array(FRAME_SAMPLES);
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    for (let start = 0; start + FRAME_BYTES <= chunk.length; start += FRAME_BYTES) {
      const samples = new Float64Array(FRAME_SAMPLES);
      for (let at = 0; at < FRAME_SAMPLES; at++) samples[at] = chunk.readInt16LE(start + 2 * at);
      for (const { stages, power } of filters) {
        frame.set(samples);
        for (const filter of stages) filter(frame);
        power.push(meanSquare(frame));
      }
    }
  }
  return filters.map(({ width, power }) => ({ width, power }));
}

/** The bands of the frames from `start` up to `end`. */
export function sliceOf(bands: Band[], start: number, end: number): Band[] {
  return bands.map(({ width, power }) => ({ width, power: power.slice(start, end) }));
}

/** For each frame, the power in all the bands of a voice. */
export function voicePower([, ...voice]: Band[]): number[] {
  return voice[0]!.power.map((_, at) => sum(voice.map(({ power }) => power[at]!)));
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function meanSquare(samples: Float64Array): number {
  let total = 0;
  for (let at = 0; at < samples.length; at++) total += samples[at]! ** 2;
  return total / samples.length;
}

/** A biquad filter that works in place, and carries its state from one frame to the next. */
function bandPass(low: number, high: number): (samples: Float64Array) => void {
  const centre = Math.sqrt(low * high);
  const angle = (2 * Math.PI * centre) / SAMPLE_RATE;
  const alpha = (Math.sin(angle) * (high - low)) / (2 * centre);
  const [gain, a1, a2] = [alpha / (1 + alpha), (-2 * Math.cos(angle)) / (1 + alpha), (1 - alpha) / (1 + alpha)];
  const state = new Float64Array(2);
  return (samples) => {
    let [first = 0, second = 0] = state;
    for (let at = 0; at < samples.length; at++) {
      const input = gain * samples[at]!;
      const output = input + first;
      first = second - a1 * output;
      second = -input - a2 * output;
      samples[at] = output;
    }
    // In digital silence the state would decay into denormal numbers, which are many times slower.
    state.set([first, second].map((value) => (Math.abs(value) < 1e-9 ? 0 : value)));
  };
}
