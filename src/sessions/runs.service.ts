import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Caller, can, ownerOf, type Permission } from '../auth/index.js';
import { columnsOf, Database, notFound, parseId } from '../platform/index.js';
import { Run } from './entities/run.entity.js';
import { loadRun } from './record/load-run.js';
import type { RunState } from './record/run-record.js';

const FIND = `SELECT ${columnsOf(Run)} FROM tercet.run WHERE id = $1`;

/** Reads runs for their owners, and for the admins who oversee them. */
@Injectable()
export class RunsService {
  constructor(
    private readonly database: Database,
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

  findByRequest(caller: Caller, requestId: string): Promise<Run | null> {
    return this.runs.findOneBy({ ...ownerOf(caller), requestId });
  }
}
