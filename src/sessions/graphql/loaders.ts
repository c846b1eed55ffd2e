import { Injectable } from '@nestjs/common';
import DataLoader from 'dataloader';
import { columnsOf, Database, ReplyTooLarge, Settings, TercetError } from '../../platform/index.js';
import { type Attachment, BlobsService } from '../../storage/index.js';
import { Approval } from '../entities/approval.entity.js';
import { Message } from '../entities/message.entity.js';
import { ModelCall } from '../entities/model-call.entity.js';
import { Run } from '../entities/run.entity.js';
import { Todo } from '../entities/todo.entity.js';
import { ToolCall } from '../entities/tool-call.entity.js';
import { isVisibleIn, loadEarlierCalls } from '../record/hidden-turns.js';

const ENTITIES = {
  run: Run,
  message: Message,
  tool_call: ToolCall,
  approval: Approval,
  todo: Todo,
  model_call: ModelCall,
};
type Table = keyof typeof ENTITIES;

const select = (table: Table) => `SELECT ${columnsOf(ENTITIES[table], 'row')} FROM tercet.${table} row`;
const byId = (table: Table) => `${select(table)} WHERE id = ANY ($1::uuid[])`;
const byRun = (table: Table) => `${select(table)} WHERE "runId" = ANY ($1::uuid[]) ORDER BY position`;
const byTurnOfRun = (table: Table, where = 'true') => `
  ${select(table)} JOIN tercet.run USING ("sessionId", turn)
  WHERE run.id = ANY ($1::uuid[]) AND ${where} ORDER BY position`;

// Pages that hold too much come back as one row that says so. Postgres knows a text's length without reading it.
const MESSAGE_PAGES = `
  SELECT * FROM (
    SELECT page.ordinality::integer - 1 AS page, ${columnsOf(Message, 'message')},
      sum(octet_length(message.text)) OVER () <= $5 AS fits, row_number() OVER () = 1 AS "isFirst"
    FROM unnest($1::uuid[], $2::integer[], $3::integer[], $4::integer[]) WITH ORDINALITY AS page (id, turn, position, size),
      LATERAL (
        SELECT ${columnsOf(Message)} FROM tercet.message
        WHERE "sessionId" = page.id AND shown AND (turn, position) < (page.turn, page.position) AND ${isVisibleIn('page.id')}
        ORDER BY turn DESC, position DESC LIMIT page.size) message
  ) pages WHERE fits OR "isFirst"
  ORDER BY turn DESC, position DESC`;

/** At most `size` of a session's shown messages before a turn and position, newest first. */
type MessagePageKey = [sessionId: string, turn: number, position: number, size: number];

/**
 * One query for each field of a list, however long. They batch but do not cache, so one set serves every request and
 * a subscription never sees an old row. They check no ownership: a key comes from a row that was already checked.
 */
@Injectable()
export class Loaders {
  readonly run = this.one<Run>(byId('run'), (row) => row.id);
  readonly message = this.one<Message>(byId('message'), (row) => row.id);
  readonly toolCall = this.one<ToolCall>(byId('tool_call'), (row) => row.id);
  readonly approval = this.one<Approval>(byId('approval'), (row) => row.id);
  readonly inputOfRun = this.one<Message>(byTurnOfRun('message', 'position = 0'), (row) => row.runId);
  readonly callsOfRun = this.ofRun<ToolCall>(byTurnOfRun('tool_call'));
  readonly approvalsOfRun = this.ofRun<Approval>(byRun('approval'));
  readonly todosOfRun = this.ofRun<Todo>(byRun('todo'));
  readonly modelCallsOfRun = this.ofRun<ModelCall>(byRun('model_call'));
  readonly childOfCall = this.one<Run>(
    `${select('run')} WHERE "parentCallId" = ANY ($1::uuid[])`,
    (row) => row.parentCallId!,
  );
  readonly attachment = this.keyed<Attachment>(
    (ids) => this.blobs.find(ids),
    (row) => row.id,
  );
  readonly earlierCalls = new DataLoader(
    async (runs: readonly Run[]) => {
      const lists = await loadEarlierCalls(this.database, runs);
      return runs.map(({ id }) => lists.get(id) ?? []);
    },
    { cache: false },
  );
  readonly messagePage = new DataLoader((keys: readonly MessagePageKey[]) => this.messagePages(keys), { cache: false });

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobsService,
    private readonly settings: Settings,
  ) {}

  private one<Row>(statement: string, keyOf: (row: Row) => string): DataLoader<string, Row> {
    return this.keyed((keys) => this.database.query<Row>(statement, [keys]), keyOf);
  }

  private keyed<Row>(
    find: (keys: readonly string[]) => Promise<Row[]>,
    keyOf: (row: Row) => string,
  ): DataLoader<string, Row> {
    const load = async (keys: readonly string[]) => {
      const rows = new Map((await find(keys)).map((row) => [keyOf(row), row]));
      return keys.map((key) => rows.get(key) ?? new TercetError('NOT_FOUND', 'The session has just been deleted.'));
    };
    return new DataLoader<string, Row>(load, { cache: false });
  }

  private ofRun<Row extends { runId: string }>(statement: string): DataLoader<string, Row[]> {
    const load = async (runIds: readonly string[]) => {
      const lists = new Map(runIds.map((runId) => [runId, [] as Row[]]));
      for (const row of await this.database.query<Row>(statement, [runIds])) lists.get(row.runId)?.push(row);
      return runIds.map((runId) => lists.get(runId) ?? []);
    };
    return new DataLoader(load, { cache: false });
  }

  private async messagePages(keys: readonly MessagePageKey[]): Promise<Message[][]> {
    const columns = [0, 1, 2, 3].map((column) => keys.map((key) => key[column]));
    const pages = keys.map((): Message[] => []);
    const { limits } = this.settings;
    const rows = await this.database.query<Message & { page: number; fits: boolean }>(MESSAGE_PAGES, [
      ...columns,
      limits.graphqlReplyBytes,
    ]);
    if (rows[0]?.fits === false) throw new ReplyTooLarge(limits);
    for (const row of rows) pages[row.page]?.push(row);
    return pages;
  }
}
