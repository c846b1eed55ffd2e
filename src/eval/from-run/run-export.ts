import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { READ_ATTACHMENT, READ_TOOL_RESULT } from '../../agent/index.js';
import { type Caller, can } from '../../auth/index.js';
import { auditEntry, writeAudit } from '../../ledger/index.js';
import { Database, notFound, parseId, Settings, TercetError } from '../../platform/index.js';
import {
  findChildren,
  HAD_EFFECT,
  isOpen,
  loadRun,
  type Run,
  type RunState,
  toBlob,
  type ToolCall,
} from '../../sessions/index.js';
import { BlobsService, kindOf, type StoredBlob } from '../../storage/index.js';
import { WRITING_FILE_TOOLS } from '../file-tools.js';
import type { ExportedRun, ExportedTurn } from './write-scenario.js';

const MOST_TURNS = 200;
/** For all the attachments and stored results of one scenario. */
const FILE_BYTES = 8 * 1024 * 1024;

// A turn that was hidden later was still in this run's history. Of those hidden before, the model saw only the effects.
const EARLIER = `
  SELECT * FROM (
    SELECT id, turn, "replacedBy" IS NOT NULL AND EXISTS (
        SELECT FROM tercet.run later
        WHERE later."sessionId" = $1 AND later.turn > run.turn AND later.turn <= $2 AND (later.replaces ->> 'turn')::integer <= run.turn
      ) AS "wasHidden",
      ARRAY(SELECT id FROM tercet.tool_call call WHERE call."sessionId" = $1 AND call.turn = run.turn AND ${HAD_EFFECT}) AS "effectIds"
    FROM tercet.run WHERE "sessionId" = $1 AND turn < $2 ORDER BY turn DESC LIMIT ${MOST_TURNS}
  ) newest ORDER BY turn`;

type Earlier = Pick<Run, 'id' | 'turn'> & { wasHidden: boolean; effectIds: string[] };

/** Reads a stored file while there is room for it, and notes what had to be left out. */
class Files {
  readonly leftOut: string[] = [];
  private room = FILE_BYTES;

  constructor(private readonly blobs: BlobsService) {}

  async read(blob: StoredBlob, what: string): Promise<Buffer | undefined> {
    const bytes = blob.size <= this.room ? await this.blobs.read(blob).catch(() => undefined) : undefined;
    if (bytes) this.room -= blob.size;
    else this.leftOut.push(what);
    return bytes;
  }
}

/** Gathers what a run's model saw, so that it can be played again. */
@Injectable()
export class RunExport {
  /** Each holds megabytes. */
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly blobs: BlobsService,
    private readonly settings: Settings,
  ) {}

  /** `admin` is null for the command line, which has the database itself. A child run gives the turn that it worked for. */
  async scenarioOf(admin: Caller | null, runId: string): Promise<string> {
    let state: RunState | undefined = await loadRun(this.database, parseId(runId, 'The run id'));
    if (!state || (admin && !can(admin, 'run.read', state.run))) throw notFound('run', runId);
    while (state.run.parentId) state = await this.load(state.run.parentId);
    if (state.messages[0]?.role === 'SYSTEM')
      throw new TercetError(
        'CONFLICT',
        'That run only tells of a task or a schedule. Name the run of the message that began it.',
      );

    const turn = state;
    const { writeScenario } = await import('./write-scenario.js');
    const scenario = await this.oneAtATime(async () => writeScenario(await this.gather(turn)));
    await writeAudit(this.database, auditEntry('run.exported', admin, turn.run, { runId: turn.run.id }));
    return scenario;
  }

  private async gather(state: RunState): Promise<ExportedRun> {
    const files = new Files(this.blobs);
    const { run } = state;
    const worked = await this.withResults(state);
    const calls = await this.callsToCan(worked, files);
    const turn = await this.turnOf(state, [], files);

    const earlier = await this.database.query<Earlier>(EARLIER, [run.sessionId, run.turn]);
    const history: ExportedTurn[] = [];
    let room = this.settings.limits.snapshotBytes / 2;
    // Newest first, which get what room there is.
    for (const { id, wasHidden, effectIds } of earlier.toReversed()) {
      if (wasHidden && (effectIds.length === 0 || id === worked.run.id)) continue;
      const past = await this.load(id);
      const own = wasHidden
        ? past.calls.filter((call) => effectIds.includes(call.id))
        : (await this.withResults(past)).calls;
      const exported = await this.turnOf(past, own, wasHidden ? undefined : files);
      if ((room -= JSON.stringify([exported.calls, exported.text, exported.answer]).length) < 0) break;
      history.unshift({ ...exported, wasHidden });
    }
    if (room < 0 || (earlier[0]?.turn ?? 1) > 1) files.leftOut.push('the oldest turns');
    return { run, turn, history, calls, questions: questionsOf(worked), leftOut: files.leftOut };
  }

  /** A regenerated answer has no calls of its own. */
  private async withResults(state: RunState): Promise<RunState> {
    const id = state.run.replaces?.resultsOf;
    return id ? this.load(id) : state;
  }

  private async turnOf(
    { run, messages }: RunState,
    calls: readonly ToolCall[],
    files: Files | undefined,
  ): Promise<ExportedTurn> {
    const { role, text, attachmentIds } = messages[0]!;
    const stored = files && attachmentIds ? await this.blobs.find(attachmentIds) : [];
    const attachments: ExportedTurn['attachments'] = [];
    // What a recording says is in the text already.
    for (const blob of attachmentIds?.flatMap((id) =>
      stored.filter((each) => each.id === id && kindOf(each) !== 'audio'),
    ) ?? []) {
      const name = blob.name ?? 'attachment';
      const bytes = await files?.read(blob, `the attachment ${name}`);
      if (bytes) attachments.push({ name, base64: bytes.toString('base64') });
    }
    const answer = messages
      .slice(1)
      .flatMap((message) => message.text || [])
      .join('\n\n');
    return {
      run,
      text,
      isNotice: role === 'SYSTEM',
      attachments,
      answer,
      calls: calls.filter((call) => !isOpen(call)),
    };
  }

  /** Those whose tool ran, its children's too, with the whole of a result that went to storage. */
  private async callsToCan({ calls }: RunState, files: Files): Promise<ToolCall[]> {
    const canned: ToolCall[] = [];
    for (const call of calls) {
      const { id, name, effect, startedAt, status, card, payload } = call;
      if (effect === 'agent') {
        for (const child of await findChildren(this.database, [id]))
          canned.push(...(await this.callsToCan(await this.load(child.id), files)));
        continue;
      }
      const hasRun = startedAt && effect !== 'client' && !isOpen(call) && status !== 'NOT_RUN' && status !== 'DEFERRED';
      if (!hasRun || name === READ_TOOL_RESULT || name === READ_ATTACHMENT) continue;
      const whole = payload && (await files.read(toBlob(payload), `most of a result of ${name}`))?.toString();
      const data: unknown = whole && payload.mimeType === 'application/json' ? JSON.parse(whole) : whole;
      canned.push(whole ? { ...call, card: { ...card!, type: 'json_card.v1', data } } : call);
    }
    return canned;
  }

  private async load(id: string): Promise<RunState> {
    const state = await loadRun(this.database, id);
    if (!state) throw notFound('run', id);
    return state;
  }
}

/** Those that a scenario will meet. It has no standing approval, and it approves writes to its own files by itself. */
function questionsOf({ approvals, calls }: RunState): ExportedRun['questions'] {
  // A canned tool's preview never changes, so a call that was asked about again counts once.
  const asked = approvals
    .filter((approval) => approval === approvals.findLast(({ toolCallId }) => toolCallId === approval.toolCallId))
    .map((approval) => ({
      ...approval,
      tool: (approval.delegated ?? calls.find(({ id }) => id === approval.toolCallId))!.name,
    }));
  const allowed = calls
    .filter(({ allowanceId, approvalId, startedAt }) => allowanceId && !approvalId && startedAt)
    .map(({ name, startedAt }) => ({
      tool: name,
      createdAt: startedAt!,
      status: 'APPROVED' as const,
      editedArgs: null,
      reason: null,
    }));
  return [...asked, ...allowed]
    .filter(({ tool }) => !WRITING_FILE_TOOLS.includes(tool))
    .sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
}
