import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, IsNull, Repository } from 'typeorm';
import { z } from 'zod';
import { type Caller, scopeOf } from '../auth/index.js';
import {
  badInput,
  checkPageSize,
  Database,
  notFound,
  type Page,
  pageOf,
  parseCursor,
  parseId,
  Settings,
  storableText,
  TercetError,
} from '../platform/index.js';
import type { Message } from './entities/message.entity.js';
import { Session } from './entities/session.entity.js';
import { readPack } from './events/packs/read-packs.js';
import { Loaders } from './graphql/loaders.js';

const SESSION_KEY = z.tuple([z.iso.datetime(), z.guid()]);
const MESSAGE_KEY = z.tuple([z.int32(), z.int32()]);
const TITLE_CHARS = 200;
const LARGEST_TURN = 2 ** 31 - 1;

/** Reads conversations for their owners. */
@Injectable()
export class SessionsService {
  constructor(
    @InjectRepository(Session) private readonly sessions: Repository<Session>,
    private readonly loaders: Loaders,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  find(caller: Caller, id: string): Promise<Session | null> {
    return this.sessions.findOneBy({ id: parseId(id, 'The session id'), ...visibleTo(caller) });
  }

  async list(caller: Caller, first: number, after?: string | null): Promise<Page<Session>> {
    checkPageSize(first, 'first', this.settings.limits);
    const query = this.sessions.createQueryBuilder('session').where(visibleTo(caller));
    if (after) {
      const [updatedAt, id] = parseCursor(after, 'after', SESSION_KEY);
      query.andWhere('(session.updatedAt, session.id) < (:updatedAt, :id)', { updatedAt, id });
    }
    const rows = await query
      .orderBy({ 'session.updatedAt': 'DESC', 'session.id': 'DESC' })
      .limit(first + 1)
      .getMany();
    return pageOf(rows.slice(0, first), (session) => [session.updatedAt, session.id], {
      hasNextPage: rows.length > first,
      hasPreviousPage: Boolean(after),
    });
  }

  async markSeen(caller: Caller, id: string): Promise<boolean> {
    const where = { id: parseId(id, 'The session id'), ...visibleTo(caller) };
    return (await this.sessions.update(where, { hasNews: false })).affected === 1;
  }

  async rename(caller: Caller, id: string, written: string): Promise<Session> {
    const title = storableText(written)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    if (title === '') throw badInput('The title is empty.');
    if (title.length > TITLE_CHARS)
      throw new TercetError('TOO_LARGE', `The title has ${title.length} characters, and may have ${TITLE_CHARS}.`);
    await this.sessions.update(
      { id: parseId(id, 'The session id'), ...visibleTo(caller) },
      { title, titledBy: 'user' },
    );
    const session = await this.find(caller, id);
    if (!session) throw notFound('session', id);
    return session;
  }

  async messagesOf(session: Session, last: number, before?: string | null): Promise<Page<Message>> {
    checkPageSize(last, 'last', this.settings.limits);
    const [turn, position] = before ? parseCursor(before, 'before', MESSAGE_KEY) : [LARGEST_TURN, 0];
    const rows = await this.loaders.messagePage.load([session.id, turn, position, last + 1]);
    return pageOf(rows.slice(0, last).reverse(), (message) => [message.turn, message.position], {
      hasNextPage: Boolean(before),
      hasPreviousPage: rows.length > last,
    });
  }

  /** Goes by the session's row as it was read, so whatever is read after that row is no older than the cursor. */
  async eventCursorOf({ id, queue: [oldest], lastSeq, prunedSeq }: Session): Promise<number> {
    const run = oldest && (await this.loaders.run.load(oldest));
    if (!run) return lastSeq;
    if (run.firstSeq > prunedSeq) return run.firstSeq - 1;
    // It was retried after its first events were packed, and they may have been removed since.
    const [kept] = await readPack(this.database, id, run.firstSeq - 1);
    return kept ? kept.seq - 1 : prunedSeq;
  }
}

function visibleTo(caller: Caller): FindOptionsWhere<Session> {
  return { ...scopeOf(caller, 'session.use'), parentId: IsNull() };
}
