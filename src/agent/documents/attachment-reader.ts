import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ownerOf } from '../../auth/index.js';
import { firstThatFit, PASSAGES_FOR_MODEL, passagesCard, rank } from '../../knowledge/index.js';
import { Database, Settings, TercetError } from '../../platform/index.js';
import { type Passage, withMarks } from '../../sessions/index.js';
import { AttachedDocuments, type Attachment } from '../../storage/index.js';
import {
  type Card,
  defineTool,
  Tool,
  type ToolContext,
  ToolError,
  type ToolSet,
  withImages,
} from '../../tools/index.js';
import { nameOf, passagesOf } from './message-documents.js';

const NAME = 'read_attachment';
/** A search with no name looks at the newest of them. */
const MOST_SEARCHED = 10;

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
    let name = NAME;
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
    const chosen = choose(await this.documents.inSession(sessionId), name);
    const give = async (passages: Passage[], more: (count: number) => object = () => ({})) => {
      const given = firstThatFit(
        passages.slice(0, query ? PASSAGES_FOR_MODEL : undefined),
        this.settings.limits.inlineResultBytes,
      );
      return passagesCard(await withMarks(this.database, sessionId, given), more(given.length));
    };
    if (query?.trim()) return give(await this.search(chosen.slice(0, MOST_SEARCHED), query));

    const attachment = chosen[0]!;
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
    return give(rest.slice(0, 100), (count) => ({ nextFrom: rest[count]?.position ?? null }));
  }

  private async search(attachments: Attachment[], query: string): Promise<Passage[]> {
    let passages: Passage[] = [];
    for (const attachment of attachments)
      passages = passages.concat(passagesOf(attachment, await this.documents.pagesOf(attachment)));
    return rank(passages, ({ sheet, text }) => `${sheet ?? ''}\n${text}`, query);
  }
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
    `No attached document has that name. There are: ${all.slice(0, 50).map(nameOf).join(', ') || 'none'}.`,
  );
}
