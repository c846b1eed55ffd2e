import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { INestApplicationContext } from '@nestjs/common';
import { type FaultPoint, FaultPoints } from '../agent/index.js';
import type { Caller } from '../auth/index.js';
import { Database, DatabaseFault, type Schema } from '../platform/index.js';
import { hasEnded, isPaused, loadRun, ToolCall } from '../sessions/index.js';
import { type Effect, ToolRegistry } from '../tools/index.js';
import type { ScriptedModel } from './scripted-model.js';
import type { TestUser } from './test-user.js';

type Args = Record<string, unknown>;

export interface ToolCheck {
  tool: string;
  /** A function is called before each trial, with its number, and may prepare what the call needs. */
  args: Args | ((trial: number) => Args | Promise<Args>);
  /** How often the effect has happened so far, as the system that it changes sees it: rows, or mails sent. */
  countEffects(): number | Promise<number>;
  caller?: Partial<Caller>;
  /** One that has the tool. */
  agent?: string;
}

export interface Trial {
  /** For example `after-commit 3`. Null if the run was left alone. */
  interruptedAt: string | null;
  status: Schema.ToolCallStatus;
  effects: number;
}

export interface ToolReport {
  /** Whether every call succeeded with one effect, or was left unknown with at most one. */
  ok: boolean;
  /** A sentence for each trial that went wrong. */
  problems: string[];
  trials: Trial[];
}

interface Stand {
  app: INestApplicationContext;
  model: ScriptedModel;
  user: TestUser;
}

const POINTS: FaultPoint[] = ['after-tool', 'before-commit', 'after-commit'];

const LIKELY_CAUSES: Record<Effect, string> = {
  database: 'It writes outside its transaction, as an injected repository does. Write only through context.db.',
  external: 'If it is declared idempotent, the other side must act only once on each context.idempotencyKey.',
  read: 'A read tool is run again after a crash. One that changes something is "database" or "external".',
};

export async function checkTool(check: ToolCheck, stand: Stand): Promise<ToolReport> {
  const tool = stand.app.get(ToolRegistry).find(check.tool);
  if (!tool) throw new Error(`There is no tool "${check.tool}" to check.`);
  const report: ToolReport = { ok: true, problems: [], trials: [] };

  const tryAt = async (point?: FaultPoint, nth = 0) => {
    const { said, ...trial } = await runTrial(check, stand, report.trials.length + 1, point, nth);
    report.trials.push(trial);
    const { status, effects, interruptedAt } = trial;
    if (status === 'SUCCEEDED' ? effects === 1 : interruptedAt && status === 'OUTCOME_UNKNOWN' && effects <= 1) {
      return trial;
    }
    const when = interruptedAt ? `Interrupted at ${interruptedAt}` : 'Left alone';
    const strayWrite = interruptedAt && effects > (status === 'SUCCEEDED' ? 1 : 0);
    const detail = strayWrite ? LIKELY_CAUSES[tool.effect] : `Its card says: ${said}`;
    report.problems.push(`${when}, the call was ${status} and its effect happened ${effects} times. ${detail}`);
    report.ok = false;
    return trial;
  };

  await tryAt();
  if (!report.ok) return report;
  for (const point of POINTS) {
    // Until the run ends before it gets that far.
    for (let nth = 1; (await tryAt(point, nth)).interruptedAt; nth++);
  }
  return report;
}

async function runTrial(check: ToolCheck, { app, model, user }: Stand, number: number, point?: FaultPoint, nth = 0) {
  const args = typeof check.args === 'function' ? await check.args(number) : check.args;
  const text = `Trial ${randomUUID()}`;
  model.when(text, { calls: [{ name: check.tool, args }] });
  const before = await check.countEffects();

  const faultPoints = app.get(FaultPoints);
  let reached = 0;
  faultPoints.listener = (at) => {
    if (at === point && ++reached === nth) throw new DatabaseFault('Interrupted by checkTool.');
  };
  try {
    let run = await user.send(text, { agent: check.agent });
    while (run.approvals.length > 0) run = await user.approve(run);
    const [made] = run.toolCalls;
    const call = made?.childRun ? await callOfTask(app, made.childRun.id) : made;
    if (!call) throw new Error(`"${check.tool}" was never called. ${run.error?.message ?? 'Is the model scripted?'}`);
    const interruptedAt = point && reached >= nth ? `${point} ${nth}` : null;
    return {
      interruptedAt,
      status: call.status,
      effects: (await check.countEffects()) - before,
      said: call.card?.text,
    };
  } finally {
    faultPoints.listener = undefined;
  }
}

async function callOfTask(app: INestApplicationContext, taskId: string): Promise<ToolCall | undefined> {
  for (; ; await sleep(20)) {
    const task = await loadRun(app.get(Database), taskId);
    if (!task || hasEnded(task.run)) return task?.calls[0];
    if (isPaused(task.run))
      throw new Error(
        `checkTool cannot finish a call that is ${task.run.status}. Check one that waits for nobody else.`,
      );
  }
}
