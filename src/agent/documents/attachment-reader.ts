import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ownerOf } from '../../auth/index.js';
import { firstThatFit, PASSAGES_FOR_MODEL, passagesCard, rank } from '../../knowledge/index.js';
import { Database, Settings, TercetError } from '../../platform/index.js';
import { isVisibleIn, type Passage, withMarks } from '../../sessions/index.js';
import { AttachedDocuments, type Attachment, charsOf } from '../../storage/index.js';
import {
  bytesOf,
  type Card,
  defineTool,
  Tool,
  type ToolContext,
  ToolError,
  type ToolSet,
  withImages,
} from '../../tools/index.js';
import { nameOf, passagesOf } from './message-documents.js';

export const READ_ATTACHMENT = 'read_attachment';

// An edit may have taken a file away.
const SENT = `
  SELECT unnest("attachmentIds") AS id FROM tercet.message WHERE "sessionId" = $1 AND position = 0 AND ${isVisibleIn('$1')}`;

const MOST_NAMED = 20;

const input = z.object({
  query: z.string().nullish().describe('A question, or the words to look for. Leave out to read in order.'),
  page: z.int().min(1).nullish().describe('The page or sheet at which to start reading.'),
  from: z.int().min(0).nullish().describe('To go on reading: nextFrom of the last result.'),
  name: z.string().nullish().describe('Which document, if there are several.'),
});

/** The tool by which a model searches and reads the documents of its conversation. Only runs that have some get it. */
@Injectable()
export class AttachmentReader {
  private readonly byName = new Map<string, Tool>();

  constructor(
    private readonly documents: AttachedDocuments,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** It gives way to a team's own tool of its name, by taking another. */
  addTo(tools: ToolSet): ToolSet {
    let name = READ_ATTACHMENT;
    while (tools.find(name)) name += '_';
    const reader = this.byName.get(name) ?? this.byName.set(name, this.toolNamed(name)).get(name)!;
    const lists = new WeakMap<Tool[], Tool[]>();
    return {
      ...tools,
      find: (wanted) => (wanted === name ? reader : tools.find(wanted)),
      forStage(stage) {
        const others = tools.forStage(stage);
        return stage === 'execution'
          ? (lists.get(others) ?? lists.set(others, [...others, reader]).get(others)!)
          : others;
      },
    };
  }

  private toolNamed(name: string): Tool {
    const definition = defineTool({
      name,
      description: 'Search or read a document that the user attached, if it is not shown whole.',
      effect: 'read',
      input,
      execute: (args, context) =>
        this.execute(args, context).catch((error: unknown) =>
          Promise.reject(error instanceof TercetError ? new ToolError(error.message) : error),
        ),
    });
    return new Tool(definition, this.settings.limits);
  }

  private async execute({ query, page, from, name }: z.infer<typeof input>, context: ToolContext): Promise<Card> {
    const sessionId = context.rootSessionId ?? context.sessionId;
    const sent = new Set((await this.database.query<{ id: string }>(SENT, [sessionId])).map(({ id }) => id));
    const all = withDistinctNames((await this.documents.inSession(sessionId)).filter(({ id }) => sent.has(id)));
    if (all.length === 0) throw new ToolError('No document is attached to this conversation.');
    const chosen = choose(all, name);
    const give = async (passages: Passage[], more: (count: number) => object = () => ({})) => {
      const given = firstThatFit(
        passages.slice(0, query ? PASSAGES_FOR_MODEL : undefined),
        this.settings.limits.inlineResultBytes - bytesOf(more(0)),
      );
      return passagesCard(await withMarks(this.database, sessionId, given), more(given.length));
    };
    if (query?.trim()) return give(await this.search(chosen, query, context.signal));

    const attachment = chosen[0]!;
    const others = all
      .filter((other) => other !== attachment)
      .slice(0, MOST_NAMED)
      .map(nameOf);
    const pages = await this.documents.pagesOf(attachment);
    if (page && from == null && pages.some(({ number, scanned }) => number === page && scanned)) {
      const images = await this.documents.draw(attachment, [page], ownerOf(context.caller), context.signal);
      return withImages(
        { name: nameOf(attachment), page, scanned: true },
        images.map((image) => image.toString('base64')),
      );
    }
    const rest = passagesOf(attachment, pages).filter((passage) =>
      from == null ? (passage.page ?? Infinity) >= (page ?? 1) : passage.position >= from,
    );
    if (rest.length === 0)
      throw new ToolError('The document has no text from there on. A scanned page is read by its number.');
    return give(rest.slice(0, 100), (count) => ({
      nextFrom: rest[count]?.position ?? null,
      ...(others.length > 0 && { otherDocuments: others }),
    }));
  }

  /** The newest, until they have as much text as one document may. */
  private async search(attachments: Attachment[], query: string, signal: AbortSignal): Promise<Passage[]> {
    let passages: Passage[] = [];
    let left = this.settings.limits.documentChars;
    for (const attachment of attachments) {
      signal.throwIfAborted();
      const pages = await this.documents.pagesOf(attachment);
      passages = passages.concat(passagesOf(attachment, pages));
      if ((left -= charsOf(pages)) <= 0) break;
    }
    return rank(passages, ({ sheet, text }) => `${sheet ?? ''}\n${text}`, query);
  }
}

/** Of those with one name, the newest keeps it. */
function withDistinctNames(newestFirst: Attachment[]): Attachment[] {
  const seen = new Map<string, number>();
  return newestFirst.map((attachment) => {
    const [name, newer = 0] = [nameOf(attachment), seen.get(nameOf(attachment))];
    seen.set(name, newer + 1);
    return newer === 0 ? attachment : { ...attachment, name: `${name} (earlier ${newer})` };
  });
}

/** With only one document, a name that the model got wrong does no harm. */
function choose(all: Attachment[], name: string | null | undefined): Attachment[] {
  const matching = (fits: (own: string) => boolean) =>
    all.filter((attachment) => fits(nameOf(attachment).toLowerCase()));
  const wanted = name?.toLowerCase() ?? '';
  const chosen = [matching((own) => own === wanted), matching((own) => own.includes(wanted) || all.length === 1)].find(
    ({ length }) => length > 0,
  );
  if (chosen) return chosen;
  throw new ToolError(
    `No attached document has that name. There are: ${all.slice(0, MOST_NAMED).map(nameOf).join(', ') || 'none'}.`,
  );
}
