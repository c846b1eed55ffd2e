import { StringDecoder } from 'node:string_decoder';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { z } from 'zod';
import { beginningOf, Database, isId, Settings, TercetError } from '../../platform/index.js';
import { type StoredPayload, toBlob } from '../../sessions/index.js';
import { BlobsService } from '../../storage/index.js';
import { defineTool, type ToolContext, ToolError, ToolRegistry } from '../../tools/index.js';
import { findIn, pageOf } from './scan-text.js';
import { READ_TOOL_RESULT } from './stored-result-card.js';

const MOST_MATCHES = 20;
const FEWEST_CHARS = 100;

const input = z.object({
  resultId: z.string(),
  search: z.string().max(200).nullish().describe('Exact words to find, in any case. Leave out to read a page.'),
  offset: z.number().int().min(0).nullish().describe('The character to start at. By default 0.'),
});

const bytesOf = (reply: object) => Buffer.byteLength(JSON.stringify(reply));

/** Keeps all of a stored result within a model's reach. A reply is small enough to stay in its row. */
@Injectable()
export class ReadToolResultTool implements OnModuleInit {
  private readonly replyBytes: number;

  constructor(
    private readonly registry: ToolRegistry,
    private readonly database: Database,
    private readonly blobs: BlobsService,
    settings: Settings,
  ) {
    this.replyBytes = settings.limits.inlineResultBytes;
  }

  onModuleInit(): void {
    const definition = defineTool({
      name: READ_TOOL_RESULT,
      description: 'Read a page of, or search, a large tool result of which only the beginning was shown.',
      effect: 'read',
      input,
      execute: (args, context) => this.read(args, context),
    });
    this.registry.addCompanion(definition);
  }

  private async read({ resultId, search, offset }: z.infer<typeof input>, context: ToolContext): Promise<object> {
    const text = this.textOf(await this.payloadOf(resultId, context.sessionId), context.signal);
    try {
      return await (search ? this.search(text, search, offset ?? 0) : this.page(text, offset ?? 0));
    } catch (error) {
      throw error instanceof TercetError ? new ToolError(error.message) : error;
    }
  }

  private async payloadOf(resultId: string, sessionId: string): Promise<StoredPayload> {
    const statement = 'SELECT payload FROM tercet.tool_call WHERE id = $1 AND "sessionId" = $2';
    const [call] = isId(resultId)
      ? await this.database.query<{ payload: StoredPayload | null }>(statement, [resultId, sessionId])
      : [];
    if (call?.payload) return call.payload;
    throw new ToolError('This conversation has no stored result with that resultId.');
  }

  private async *textOf(payload: StoredPayload, signal: AbortSignal): AsyncGenerator<string> {
    const decoder = new StringDecoder();
    for await (const chunk of this.blobs.chunksOf(toBlob(payload))) {
      signal.throwIfAborted();
      yield decoder.write(chunk);
    }
  }

  private async page(pieces: AsyncIterable<string>, offset: number): Promise<object> {
    let { text, totalChars } = await pageOf(pieces, offset, Math.max(this.replyBytes, FEWEST_CHARS));
    if (offset >= totalChars) throw new ToolError(`The offset is past the end: there are ${totalChars} characters.`);
    for (;;) {
      const end = offset + text.length;
      const reply = { offset, nextOffset: end < totalChars ? end : null, totalChars, text };
      if (bytesOf(reply) <= this.replyBytes || text.length <= FEWEST_CHARS) return reply;
      text = beginningOf(text, Math.floor(text.length * 0.9));
    }
  }

  private async search(pieces: AsyncIterable<string>, words: string, offset: number): Promise<object> {
    const { matches, count } = await findIn(pieces, words, offset, MOST_MATCHES + 1);
    for (let shown = MOST_MATCHES; ; shown--) {
      const reply = { count, nextOffset: matches[shown]?.offset ?? null, matches: matches.slice(0, shown) };
      if (bytesOf(reply) <= this.replyBytes || shown === 1) return reply;
    }
  }
}
