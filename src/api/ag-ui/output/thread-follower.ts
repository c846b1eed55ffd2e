import { Injectable } from '@nestjs/common';
import { Database, type ServerEvent, Settings } from '../../../platform/index.js';
import {
  type Conversation,
  EventReader,
  loadConversation,
  loadEarlierCalls,
  type Run,
} from '../../../sessions/index.js';
import { BlobsService, kindOf, SignedUrls } from '../../../storage/index.js';
import type { ThreadInput } from '../input/run-agent-input.js';
import { AgUiRun } from './ag-ui-run.js';
import { endingOf } from './ending-of.js';
import { type MediaPart, messagesOf } from './snapshot.js';

/** Where a stream begins. */
export type Start =
  /** A run that has only just been accepted, for a client that lacks nothing before it. */
  | { target: Run }
  /** `resumed` if the conversation was read during a pause that has since been ended. */
  | { target: Run | undefined; conversation: Conversation; resumed?: boolean };

type Pages = AsyncGenerator<ServerEvent[]>;

/** Streams a thread as one AG-UI run: from the log, with a snapshot wherever the log alone would not do. */
@Injectable()
export class ThreadFollower {
  constructor(
    private readonly database: Database,
    private readonly reader: EventReader,
    private readonly blobs: BlobsService,
    private readonly urls: SignedUrls,
    private readonly settings: Settings,
  ) {}

  async *pages({ threadId, runId }: ThreadInput, start: Start, signal: AbortSignal): Pages {
    const { target } = start;
    const stream = new AgUiRun({ threadId, runId }, target);
    let cursor =
      'conversation' in start ? await this.catchUp(stream, start.conversation, start.resumed) : start.target.firstSeq;
    yield pageOf(stream);

    while (target && !stream.finished) {
      yield* this.follow(stream, target.sessionId, cursor, signal);
      if (stream.finished) return;
      signal.throwIfAborted();
      cursor = await this.catchUp(
        stream,
        await loadConversation(this.database, target.sessionId, this.settings.limits, target.id),
      );
      yield pageOf(stream);
    }
  }

  /** Ends when the stream has finished or needs a snapshot, the session is gone, or the signal aborts. */
  private async *follow(stream: AgUiRun, sessionId: string, cursor: number, signal: AbortSignal): Pages {
    for await (const events of this.reader.followSession(sessionId, cursor, signal)) {
      const goesOn = events.every((event) => stream.follow(event) && !stream.finished);
      yield pageOf(stream);
      if (!goesOn) return;
    }
  }

  private async catchUp(stream: AgUiRun, conversation: Conversation, resumed = false): Promise<number> {
    const parts = await this.partsOf(conversation);
    const visible = conversation.runs.filter(({ run }) => !run.replacedBy);
    const earlier = await loadEarlierCalls(
      this.database,
      visible.map(({ run }) => run),
    );
    const messages = visible.flatMap((state) =>
      messagesOf(state, earlier.get(state.run.id) ?? [], (id) => parts.get(id)),
    );
    stream.catchUp(conversation, messages);
    const ending = !resumed && endingOf(conversation, stream.target?.id);
    if (ending) stream.finish(ending);
    return conversation.cursor;
  }

  private async partsOf({ runs }: Conversation): Promise<Map<string, MediaPart>> {
    const ids = runs.flatMap(({ messages }) => messages[0]?.attachmentIds ?? []);
    const attachments = ids.length > 0 ? await this.blobs.find(ids) : [];
    return new Map(
      attachments.map((attachment) => {
        const source = { type: 'url' as const, value: this.urls.sign(attachment.id), mimeType: attachment.mimeType };
        const [type, filename] = [kindOf(attachment), attachment.name];
        return [attachment.id, { type, source, ...(type === 'document' && filename && { metadata: { filename } }) }];
      }),
    );
  }
}

function pageOf(stream: AgUiRun): ServerEvent[] {
  return stream.take().map((data) => ({ data }));
}
