import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Caller, ownerOf, ownsOrOversees } from '../auth/index.js';
import { Database, notFound, parseId } from '../platform/index.js';
import { Approval } from './entities/approval.entity.js';
import { Run } from './entities/run.entity.js';

/** Reads runs for their owners, and for the admins who oversee them. */
@Injectable()
export class RunsService {
  constructor(
    private readonly database: Database,
    @InjectRepository(Run) private readonly runs: Repository<Run>,
    @InjectRepository(Approval) private readonly approvals: Repository<Approval>,
  ) {}

  async find(caller: Caller, id: string): Promise<Run | null> {
    const [run] = await this.database.query<Run>('SELECT * FROM tercet.run WHERE id = $1', [parseId(id, 'The run id')]);
    return run && ownsOrOversees(caller, run) ? run : null;
  }

  async get(caller: Caller, id: string): Promise<Run> {
    const run = await this.find(caller, id);
    if (!run) throw notFound('run', id);
    return run;
  }

  findByRequest(caller: Caller, requestId: string): Promise<Run | null> {
    return this.runs.findOneBy({ ...ownerOf(caller), requestId });
  }

  pendingApprovals(caller: Caller, sessionId?: string | null): Promise<Approval[]> {
    return this.approvals.find({
      where: {
        ...ownerOf(caller),
        status: 'PENDING',
        ...(sessionId != null && { sessionId: parseId(sessionId, 'sessionId') }),
      },
      order: { id: 'ASC' },
    });
  }
}
