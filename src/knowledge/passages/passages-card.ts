import { z } from 'zod';
import type { Passage, Source } from '../../sessions/index.js';
import { bytesOf, type Card, card } from '../../tools/index.js';

export const PASSAGES_CARD = 'passages_card.v1';

const FRAME_BYTES = 100;
const MARK_BYTES = 20;

const storedSources = z.object({
  sources: z.array(
    z.object({
      mark: z.int32(),
      text: z.string(),
      page: z.int32().nullable(),
      sheet: z.string().nullable(),
      position: z.int32(),
      document: z.object({
        id: z.string(),
        key: z.string(),
        title: z.string(),
        url: z.string().nullable(),
        attached: z.literal([true, false]),
      }),
    }),
  ),
});

/** As many as stay in a call's row, and at least one. */
export function firstThatFit<Found extends Passage>(passages: Found[], bytes: number): Found[] {
  let left = bytes - FRAME_BYTES;
  return passages.filter((passage, index) => (left -= bytesOf(passage) + MARK_BYTES) >= 0 || index === 0);
}

export function passagesCard(sources: Source[], more: object = {}): Card {
  const lines = sources.map(
    ({ mark, page, sheet, document }) =>
      `[${mark}] ${document.title}${sheet ? `, ${sheet}` : page ? `, page ${page}` : ''}`,
  );
  return card({ type: PASSAGES_CARD, data: { sources, ...more }, text: lines.join('\n') || 'Nothing was found.' });
}

/** Nothing if the data holds none, or was cut short. */
export function sourcesIn(data: unknown): Source[] | undefined {
  return storedSources.safeParse(data).data?.sources;
}
