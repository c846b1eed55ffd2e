import { Controller, Delete, Get, Header, HttpCode, Param, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { ResumeRunCommand } from '../../agent/index.js';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, notFound, parseBody, type Schema } from '../../platform/index.js';
import { ApprovalsService, StandingApprovals } from '../../sessions/index.js';
import { verdict } from './bodies.js';
import { PAGING, pagingOf } from './paging.js';
import { Views } from './views.js';

@Controller('v1/agent')
export class ApprovalsController {
  constructor(
    private readonly approvals: ApprovalsService,
    private readonly standing: StandingApprovals,
    private readonly resume: ResumeRunCommand,
    private readonly views: Views,
  ) {}

  @Get('approvals')
  @Header('Cache-Control', 'no-store')
  @Documented({
    summary: 'List what others have asked you to approve',
    parameters: PAGING,
    reply: 'ApprovalPage',
  })
  async listApprovalsToDecide(@CurrentCaller() caller: Caller, @Req() request: Request) {
    const page = await this.approvals.toDecide(caller, pagingOf(request));
    return this.views.show('ApprovalPage', page, request);
  }

  @Get('approvals/:id')
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'Read an approval', reply: 'Approval' })
  async getApproval(@CurrentCaller() caller: Caller, @Param('id') id: string, @Req() request: Request) {
    return this.views.show('Approval', await this.approvals.get(caller, id), request);
  }

  @Post('approvals/:id')
  @HttpCode(200)
  @Documented({ summary: 'Decide an approval, your own or one that is asked of you', body: verdict, reply: 'Approval' })
  async decideApproval(@CurrentCaller() caller: Caller, @Param('id') approvalId: string, @Req() request: Request) {
    const approval = await this.resume.decideOne(caller, { approvalId, ...parseBody(request, verdict) });
    return this.views.show('Approval', approval, request);
  }

  @Get('standing-approvals')
  @Header('Cache-Control', 'no-store')
  @Documented({ summary: 'List what you have allowed from now on', reply: 'StandingApproval', list: true })
  listStandingApprovals(@CurrentCaller() caller: Caller): Promise<Schema.StandingApproval[]> {
    return this.standing.list(caller);
  }

  @Delete('standing-approvals/:id')
  @Documented({ summary: 'Revoke a standing approval', reply: 'StandingApproval' })
  async revokeStandingApproval(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
  ): Promise<Schema.StandingApproval> {
    const revoked = await this.standing.revoke(caller, id);
    if (!revoked) throw notFound('standing approval', id);
    return revoked;
  }
}
