import { FRAMES_PER_SECOND, sum } from './band-levels.js';

/** Longer than the gap before a "p" or a "t" inside a word. */
const PAUSE_FRAMES = 0.3 * FRAMES_PER_SECOND;

/** Frames from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/**
 * Spans of at most `longest` frames that together are the whole recording. Each but the last ends at the quietest moment
 * of its second half, so speech with no pause is still cut.
 */
export function splitAtPauses(power: number[], longest: number): Span[] {
  const around = (at: number) => sum(power.slice(at - (PAUSE_FRAMES >> 1), at + (PAUSE_FRAMES >> 1) + 1));
  const spans: Span[] = [];
  let start = 0;
  while (power.length - start > longest) {
    // Endpoints refuse a scrap of a recording, so a second is left over.
    let end = Math.min(start + longest, power.length - FRAMES_PER_SECOND);
    for (let at = end; at >= start + longest / 2; at--) if (around(at) < around(end)) end = at;
    spans.push({ start, end });
    start = end;
  }
  return [...spans, { start, end: power.length }];
}
