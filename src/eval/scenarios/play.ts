import { randomUUID } from 'node:crypto';
import { createReadStream, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { INestApplicationContext } from '@nestjs/common';
import { Callbacks } from '../../agent/index.js';
import { type Caller, callerOf } from '../../auth/index.js';
import { decodeText, messageOf, type Schema, Settings } from '../../platform/index.js';
import { basename } from 'node:path';
import { AttachmentsService } from '../../storage/index.js';
import { Conversation } from '../conversation.js';
import type { Question, Transcript } from '../transcript.js';
import type { Scenario } from './load-suites.js';
import { sumUsage, type Trial } from './report.js';
import type { Sandboxes } from './sandboxes.js';
import type { Step } from './suite-schema.js';
import { unmet } from './unmet.js';

export interface PlayOptions {
  app: INestApplicationContext;
  sandboxes: Sandboxes;
  /** For a scenario that has none of its own. */
  timeoutSeconds: number;
  signal: AbortSignal;
}

/** One trial of a scenario, in a session and a folder of its own and, unless it names one, as a new user. */
export class Play {
  private readonly caller: Caller;
  private readonly folder: string;
  private readonly timeoutSeconds: number;
  private readonly deadline: AbortSignal;
  private readonly conversation: Conversation;

  constructor(
    private readonly scenario: Scenario,
    private readonly options: PlayOptions,
  ) {
    this.caller = callerOf({ ...scenario.caller, userId: scenario.caller?.userId ?? `scenario-${randomUUID()}` });
    this.folder = mkdtempSync(join(options.app.get(Settings).dataDir, 'trial-'));
    this.timeoutSeconds = scenario.timeoutSeconds ?? options.timeoutSeconds;
    this.deadline = AbortSignal.timeout(Math.ceil(this.timeoutSeconds * 1000));
    this.conversation = new Conversation(options.app, this.caller, AbortSignal.any([options.signal, this.deadline]));
  }

  async run(): Promise<Trial> {
    const { folder, conversation } = this;
    const began = performance.now();
    const callBack = (url: string, result: unknown = null) =>
      this.options.app.get(Callbacks).post(url.slice(url.lastIndexOf('/') + 1), { result });
    this.options.sandboxes.bySession.set(conversation.sessionId, {
      folder,
      canned: this.scenario.tools ?? {},
      callBack,
    });
    const failures = await this.takeSteps();
    this.options.sandboxes.bySession.delete(conversation.sessionId);
    rmSync(folder, { recursive: true, force: true });
    return {
      passed: failures.length === 0,
      durationMs: Math.round(performance.now() - began),
      failures,
      answers: conversation.transcripts.map(({ answer }) => answer),
      usage: sumUsage(await conversation.usage()),
    };
  }

  /** Stops at the first step that fails, since the later ones build on it. */
  private async takeSteps(): Promise<string[]> {
    const { steps, placeOf } = this.scenario;
    for (const [index, step] of steps.entries()) {
      try {
        if (index === 0) this.writeFiles();
        const run = await this.take(step);
        const decisionFollows = index + 1 < steps.length && steps[index + 1]?.say === undefined;
        const expect = {
          status: decisionFollows ? ('AWAITING_APPROVAL' as const) : ('COMPLETED' as const),
          ...step.expect,
        };
        const problems = unmet(expect, run, (path) => this.readFile(path));
        if (problems.length === 0) continue;
        return problems.map(({ key, problem }) => `${placeOf('steps', index, 'expect', key)}: ${key}: ${problem}`);
      } catch (error) {
        this.options.signal.throwIfAborted();
        const late = `timed out after ${this.timeoutSeconds} s. Raise timeoutSeconds or --timeout.`;
        return [`${placeOf('steps', index)}: ${this.deadline.aborted ? late : messageOf(error)}`];
      }
    }
    return [];
  }

  private async take(step: Step): Promise<Transcript> {
    const { conversation } = this;
    if (step.say === undefined)
      return conversation.decide(decisionsOf(step, conversation.transcripts.at(-1)?.questions));

    const attachmentIds: string[] = [];
    for (const path of step.attachments ?? []) {
      attachmentIds.push(
        (
          await this.options.app
            .get(AttachmentsService)
            .accept(this.caller, createReadStream(path), { name: basename(path) })
        ).id,
      );
    }
    const { agent, now, timeZone, locale } = this.scenario;
    const message = { agent, text: step.say, context: step.context, attachmentIds, timeZone, locale };
    return conversation.say({ ...message, now: now ? new Date(now) : undefined });
  }

  private writeFiles(): void {
    for (const [name, content] of Object.entries(this.scenario.files ?? {})) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), content);
    }
  }

  private readFile(name: string): string | undefined {
    const path = join(this.folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? decodeText(readFileSync(path)) : undefined;
  }
}

function decisionsOf({ tool, reject, edit }: Step, questions: Question[] = []): Schema.DecisionInput[] {
  const candidates = questions.filter(({ call }) => !tool || call.name === tool);
  if (candidates.length === 0) {
    throw new Error(
      `no call to ${tool ?? 'a tool'} waits for approval; waiting are: ${questions.map(({ call }) => call.name).join(', ') || 'none'}.`,
    );
  }
  return (tool || edit ? candidates.slice(0, 1) : candidates).map(({ approvalId, call }) => ({
    approvalId,
    approve: !reject,
    reason: typeof reject === 'string' ? reject : undefined,
    editedArgs: edit && { ...call.args, ...edit },
  }));
}
