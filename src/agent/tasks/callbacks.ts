import { Injectable, Logger, type OnApplicationBootstrap } from '@nestjs/common';
import { randomBytes } from 'node:crypto';
import { localUrl } from '../../platform/config/index.js';
import { Database, Settings, storableText, TercetError, type Transaction } from '../../platform/index.js';
import { type CallAnswer, isOpen, Run, ToolCall } from '../../sessions/index.js';
import { ToolRegistry } from '../../tools/index.js';
import type { CallResult } from '../calls/call-results.js';
import { SessionLock } from '../commands/session-lock.js';
import { endCall, updateCall } from '../transitions/calls.js';
import { pauseForCallback, resumeIfAnswered } from '../waits/waits.js';
import { LeasedRun, RunLost } from '../worker/leased-run.js';

export const CALLBACK_PATH = 'v1/agent/callbacks';

// A call that is tried again after a crash gets the token that it had.
const TOKEN_OF = `
  INSERT INTO tercet.callback ("runId", token) SELECT id, $2 FROM tercet.run WHERE id = $1 FOR KEY SHARE
  ON CONFLICT ("runId") DO UPDATE SET token = callback.token RETURNING token`;

const FIND = `SELECT run.id, run."sessionId" FROM tercet.callback JOIN tercet.run ON run.id = "runId" WHERE token = $1`;
const ANSWER = `UPDATE tercet.callback SET answered = true, answer = $2 WHERE "runId" = $1 AND NOT answered RETURNING answered`;

const TAKE = `
  WITH early AS (SELECT answer FROM tercet.callback WHERE "runId" = $1 AND answer IS NOT NULL)
  UPDATE tercet.callback SET answer = NULL FROM early WHERE "runId" = $1 RETURNING early.answer`;

export type Posted = Extract<CallAnswer, { result: unknown } | { error: string }>;

/**
 * A result that comes while a worker still has the task is kept beside the run, where that worker looks before it pauses.
 * Both hold the session's lock, so neither can miss the other.
 */
@Injectable()
export class Callbacks implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly registry: ToolRegistry,
    private readonly settings: Settings,
  ) {}

  onApplicationBootstrap(): void {
    const { role, publicUrl, host, port } = this.settings;
    const tool = this.registry.localTools.find(({ runsAs }) => runsAs === 'callback');
    if (!tool || role !== 'worker' || publicUrl !== localUrl(host, port)) return;
    new Logger('Tools').warn(
      `The callbacks of "${tool.name}" would go to this worker, which takes none. Set TERCET_PUBLIC_URL.`,
    );
  }

  async urlOf({ id }: Run): Promise<string> {
    const [row] = await this.database.query<{ token: string }>(TOKEN_OF, [id, randomBytes(32).toString('base64url')]);
    if (!row) throw new RunLost();
    return `${this.settings.publicUrl}/${CALLBACK_PATH}/${row.token}`;
  }

  /** In the worker's commit, once `execute` is over. If it may have started the work, the task waits for the result. */
  async afterStart(leased: LeasedRun, transaction: Transaction, call: ToolCall, started: CallResult): Promise<void> {
    const { record, agent } = leased;
    await leased.lockSession(transaction);
    const [early] = await transaction.query<{ answer: Posted }>(TAKE, [record.run.id]);
    const lifeMs = agent.tools.find(call.name)?.callbackTimeoutMs ?? this.settings.limits.callbackTimeoutMs;
    // A `database` tool that failed has left none of its writes, whatever was posted meanwhile.
    const isUndone = call.effect === 'database' && started.status !== 'SUCCEEDED';
    if (early && !isUndone) updateCall(record, call, { clientAnswer: early.answer });
    else if (started.status === 'SUCCEEDED' || started.status === 'OUTCOME_UNKNOWN') pauseForCallback(record, lifeMs);
    else endCall(record, call, started);
  }

  /** One that came while `execute` was at work, if the task was then cancelled or failed before its worker could look. */
  async untakenAnswerOf({ id }: Run): Promise<Posted | undefined> {
    const statement = 'SELECT answer FROM tercet.callback WHERE "runId" = $1';
    return (await this.database.query<{ answer: Posted | null }>(statement, [id]))[0]?.answer ?? undefined;
  }

  /** The first result stands. Once this returns, it is stored. */
  async post(token: string, answer: Posted): Promise<void> {
    const [run] = await this.database.query<Pick<Run, 'id' | 'sessionId'>>(FIND, [storableText(token)]);
    if (!run) throw new TercetError('NOT_FOUND', 'There is no such callback. Its conversation may have been deleted.');
    await this.lock.changeRun(run, async (record, { transaction }) => {
      const { status, pauseEndsAt } = record.run;
      const isWaiting = status === 'AWAITING_CALLBACK';
      const first = await transaction.query(ANSWER, [run.id, isWaiting ? null : JSON.stringify(answer)]);
      if (first.length === 0) throw new TercetError('CONFLICT', 'This call has its result already. The first stands.');
      const call = record.calls[0]!;
      if (!isOpen(call) || call.clientAnswer || (pauseEndsAt && pauseEndsAt <= new Date())) {
        throw new TercetError(
          'EXPIRED',
          'The call has ended without this result: it timed out, failed or was cancelled.',
        );
      }
      if (!isWaiting) return;
      updateCall(record, call, { clientAnswer: answer });
      resumeIfAnswered(record);
    });
  }
}
