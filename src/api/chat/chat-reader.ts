import { Injectable } from '@nestjs/common';
import { Database, type ServerEvent, Settings } from '../../platform/index.js';
import {
  type Conversation,
  type EventBody,
  EventReader,
  isPaused,
  isUnderWay,
  loadConversation,
  loadEarlierCalls,
  Loaders,
  type Run,
} from '../../sessions/index.js';
import { BlobsService, SignedUrls } from '../../storage/index.js';
import { ChunkWriter, type Client } from './chunk-writer.js';
import { answerMessage, inputMessage, type RunView, type UiMessage } from './ui-message.js';

/** The unfinished runs, and no history. */
const NO_TURNS = { snapshotTurns: 0, snapshotBytes: 0 };

const SHOW_NOTHING = new Set<EventBody['type']>(['RUN_STARTED', 'STEP_STARTED', 'STEP_FINISHED']);

/** Reads a conversation for useChat. Text comes from the log as it is written, and all else from the rows. */
@Injectable()
export class ChatReader {
  constructor(
    private readonly database: Database,
    private readonly events: EventReader,
    private readonly loaders: Loaders,
    private readonly blobs: BlobsService,
    private readonly urls: SignedUrls,
    private readonly settings: Settings,
  ) {}

  /**
   * An answer that is being worked on is left to the stream, since version 6 would add the replay to what it has. And it ends at
   * a pause, since useChat can answer only in its last message.
   */
  async history(sessionId: string): Promise<UiMessage[]> {
    const conversation = await loadConversation(this.database, sessionId, this.settings.limits);
    const ids = conversation.runs.flatMap(({ messages }) => messages[0]?.attachmentIds ?? []);
    const attachments = new Map((ids.length > 0 ? await this.blobs.find(ids) : []).map((each) => [each.id, each]));
    const views = await this.viewsOf({ ...conversation, runs: upToPause(conversation) });
    return views.flatMap((view) => [
      inputMessage(view, attachments),
      ...(view === views.at(-1) && isUnderWay(view.state.run) ? [] : [answerMessage(view)]),
    ]);
  }

  async newestRun(sessionId: string): Promise<Run | undefined> {
    return upToPause(await loadConversation(this.database, sessionId, { snapshotTurns: 1, snapshotBytes: 1 })).at(-1)
      ?.run;
  }

  /** The run's message, until the run pauses or ends. */
  async *stream(run: Run, client: Client, signal: AbortSignal): AsyncGenerator<ServerEvent[]> {
    const writer = new ChunkWriter(run, client);
    const page = () => writer.take().map((data) => ({ data }));
    let cursor = await this.catchUp(writer, run);
    yield page();
    if (writer.finished) return;

    for await (const events of this.events.followSession(run.sessionId, cursor, signal)) {
      for (const { seq, runId, body } of events) {
        if (seq <= cursor || writer.finished || SHOW_NOTHING.has(body.type)) continue;
        if (runId !== run.id && body.type !== 'RUN_FINISHED' && body.type !== 'CUSTOM') continue;
        if (body.type === 'TEXT_MESSAGE_START') writer.addText(body.messageId, '');
        else if (body.type === 'TEXT_MESSAGE_CONTENT') writer.addText(body.messageId, body.delta);
        else cursor = await this.catchUp(writer, run);
      }
      yield page();
      if (writer.finished) return;
    }
    signal.throwIfAborted();
    await this.catchUp(writer, run);
    yield page();
  }

  /** Returns the last event that the client now knows of. */
  private async catchUp(writer: ChunkWriter, { id, sessionId }: Run): Promise<number> {
    const conversation = await loadConversation(this.database, sessionId, NO_TURNS, id);
    const [view] = await this.viewsOf({ ...conversation, runs: conversation.runs.filter(({ run }) => run.id === id) });
    if (view) writer.catchUp(view);
    else writer.fail('The conversation has been deleted.');
    if (!writer.finished && conversation.runs.some(({ run }) => isPaused(run)))
      writer.fail(
        'An earlier message waits for an answer, and this one is kept until then. Load the conversation again.',
      );
    return conversation.cursor;
  }

  private async viewsOf({ runs, openText }: Conversation): Promise<RunView[]> {
    const earlier = await loadEarlierCalls(
      this.database,
      runs.map(({ run }) => run),
    );
    const urlOf = (id: string) => this.urls.sign(id);
    return Promise.all(
      runs.map(async (state) => {
        const asked = new Set(state.approvals.flatMap(({ delegated, toolCallId }) => (delegated ? toolCallId : [])));
        const delegatedCalls = await Promise.all([...asked].map((id) => this.loaders.toolCall.load(id)));
        return { state, earlierCalls: earlier.get(state.run.id) ?? [], delegatedCalls, openText, urlOf };
      }),
    );
  }
}

function upToPause({ runs }: Conversation): Conversation['runs'] {
  return runs.slice(0, runs.findIndex(({ run }) => isPaused(run)) + 1 || undefined);
}
