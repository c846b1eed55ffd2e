import { PASSAGES_CARD, sourcesIn } from '../../knowledge/index.js';
import type { MessageDocument, Source, Turn } from '../../sessions/index.js';
import { isReport } from '../calls/child-report.js';
import { block } from '../context/blocks.js';
import { CITE } from '../stages/prompts.js';
import type { Citable } from './mark-filter.js';

type Call = Turn['calls'][number];

/** What a search found, or what a child run's answer cites. */
function sourcesOf(call: Call): Source[] | undefined {
  return call.card?.type === PASSAGES_CARD || isReport(call) ? sourcesIn(call.card!.data) : undefined;
}

/**
 * What this run's own calls found, and the documents that stand whole in its conversation. What an earlier turn found may
 * have been deleted since. Nothing if there is no reason for the reply to have marks.
 */
export function citableIn(run: Turn, earlier: Turn[] = []): Citable | undefined {
  const attached = [...earlier, run].flatMap(({ messages }) => messages[0]?.documents ?? []);
  const hasMarks = attached.length > 0 || [...earlier, run].some(({ calls }) => calls.some(sourcesOf));
  if (!hasMarks) return undefined;
  const sources = [
    ...attached.flatMap((document) => document.sources ?? []),
    ...run.calls.flatMap((call) => sourcesOf(call) ?? []),
  ];
  return { sources, asked: run.messages[0]?.text ?? '' };
}

/** A paper's own reference would be quoted, and taken for the mark of another passage. */
function withoutOwnMarks(text: string): string {
  return text.replace(/(?<=[\s.,;])\[(\d{1,3}(?:, ?\d{1,3})*)\]/g, '(ref. $1)');
}

/** One line that begins with the mark. Given fields, a small model copies them out and does not answer. */
function lineOf({ mark, page, sheet, text }: Source, title?: string): string {
  const place = [title, sheet ?? (page && `page ${page}`)].filter(Boolean).join(', ');
  return `[${mark}] ${place && `(${place}) `}${page && !sheet ? withoutOwnMarks(text) : text}`;
}

/** A card's data without the ids, which only a client needs. A child's answer has its marks, and needs no passages. */
export function dataForModel(call: Call): unknown {
  const sources = sourcesOf(call);
  if (!sources) return call.card?.data ?? null;
  const { sources: _sources, ...rest } = call.card!.data as Record<string, unknown>;
  if (isReport(call)) return rest;
  return {
    passages: sources.map((source) => lineOf(source, source.document.title)),
    ...rest,
    ...(sources.length > 0 && { note: CITE }),
  };
}

export function renderDocuments(documents: MessageDocument[]): string {
  const blocks = documents.map(({ name, pages, sources, scannedPages, imageIds }) => {
    const scans = scannedPages.length > 0 && { scannedPages, shownAsImages: scannedPages.slice(0, imageIds.length) };
    const about = {
      name,
      pages: pages ?? undefined,
      ...scans,
      ...(!sources && { text: 'Too long to show. Search or read it with the tool.' }),
    };
    return block('attached_document', about, ...(sources ?? []).map((source) => lineOf(source)));
  });
  return blocks.join('\n');
}
