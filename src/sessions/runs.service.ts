import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Caller, can, ownerOf, type Permission } from '../auth/index.js';
import {
  badInput,
  columnsOf,
  Database,
  notFound,
  type Page,
  pageById,
  type Paging,
  parseId,
  type Schema,
  Settings,
  storableText,
  TercetError,
} from '../platform/index.js';
import { Run } from './entities/run.entity.js';
import { loadRun } from './record/load-run.js';
import type { RunState } from './record/run-record.js';

const FIND = `SELECT ${columnsOf(Run)} FROM tercet.run WHERE id = $1`;

const COMMENT_CHARS = 5000;

const RATE = `UPDATE tercet.run SET rating = $2, "ratingComment" = $3 WHERE id = $1 RETURNING ${columnsOf(Run)}`;

const OPEN_TASKS = `
  SELECT ${columnsOf(Run)} FROM tercet.run
  WHERE "tenantId" = $1 AND "userId" = $2 AND trigger = 'TASK' AND "parentId" IS NOT NULL AND "finishedAt" IS NULL
    AND ($3::uuid IS NULL OR id > $3)
  ORDER BY id LIMIT $4`;

/** Reads runs for their owners, and for the admins who oversee them. */
@Injectable()
export class RunsService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    @InjectRepository(Run) private readonly runs: Repository<Run>,
  ) {}

  async find(caller: Caller, id: string, permission: Permission = 'run.read'): Promise<Run | null> {
    const [run] = await this.database.query<Run>(FIND, [parseId(id, 'The run id')]);
    return run && can(caller, permission, run) ? run : null;
  }

  async get(caller: Caller, id: string, permission?: Permission): Promise<Run> {
    const run = await this.find(caller, id, permission);
    if (!run) throw notFound('run', id);
    return run;
  }

  /** With all its rows, for a command that makes it go on. */
  async stateToContinue(caller: Caller, id: string): Promise<RunState> {
    const state = await loadRun(this.database, parseId(id, 'runId'));
    if (!state || !can(caller, 'run.continue', state.run)) throw notFound('run', id);
    return state;
  }

  async rate(caller: Caller, { runId, rating, comment }: Schema.MutationRateRunArgs): Promise<Run> {
    const said = storableText(comment?.trim() ?? '') || null;
    if (said && !rating) throw badInput('A comment needs a rating. Send UP or DOWN with it.');
    if (said && said.length > COMMENT_CHARS)
      throw new TercetError('TOO_LARGE', `The comment has ${said.length} characters, and may have ${COMMENT_CHARS}.`);
    const { id } = await this.get(caller, runId, 'run.rate');
    const [rated] = await this.database.query<Run>(RATE, [id, rating, said]);
    if (!rated) throw notFound('run', runId);
    return rated;
  }

  openTasks(caller: Caller, paging: Paging): Promise<Page<Run>> {
    const { tenantId, userId } = ownerOf(caller);
    return pageById(paging, this.settings.limits, (after, most) =>
      this.database.query<Run>(OPEN_TASKS, [tenantId, userId, after, most]),
    );
  }

  findByRequest(caller: Caller, requestId: string): Promise<Run | null> {
    return this.runs.findOneBy({ ...ownerOf(caller), requestId });
  }
}
