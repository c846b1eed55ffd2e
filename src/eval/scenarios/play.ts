import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { INestApplicationContext } from '@nestjs/common';
import { Callbacks, type StartRun } from '../../agent/index.js';
import { type Caller, callerOf } from '../../auth/index.js';
import type { ChatModel } from '../../llm/index.js';
import { messageOf, type Schema, Settings } from '../../platform/index.js';
import { AttachmentsService } from '../../storage/index.js';
import { Conversation } from '../conversation.js';
import type { Tape } from '../recordings/tapes.js';
import type { Question, Transcript } from '../transcript.js';
import { Canned, cardOf } from './canned.js';
import { judge } from './judge.js';
import type { Scenario } from './load-suites.js';
import { sumUsage, type Trial } from './report.js';
import type { Sandboxes } from './sandboxes.js';
import type { PastTurn, Step } from './suite-schema.js';
import { type Unmet, unmet } from './unmet.js';

export interface PlayOptions {
  app: INestApplicationContext;
  sandboxes: Sandboxes;
  /** For a scenario that has none of its own. */
  timeoutSeconds: number;
  signal: AbortSignal;
  hasFileTools: boolean;
  tape: Tape | undefined;
  judge: ChatModel | undefined;
}

/** One trial of a scenario, in a session and a folder of its own and, unless it names one, as a new user. */
export class Play {
  private readonly caller: Caller;
  private readonly folder: string;
  private readonly timeoutSeconds: number;
  private readonly deadline: AbortSignal;
  private readonly signal: AbortSignal;
  private readonly conversation: Conversation;

  constructor(
    private readonly scenario: Scenario,
    private readonly options: PlayOptions,
  ) {
    this.caller = callerOf({ ...scenario.caller, userId: scenario.caller?.userId ?? `scenario-${randomUUID()}` });
    this.folder = mkdtempSync(join(options.app.get(Settings).dataDir, 'trial-'));
    this.timeoutSeconds = scenario.timeoutSeconds ?? options.timeoutSeconds;
    this.deadline = AbortSignal.timeout(Math.ceil(this.timeoutSeconds * 1000));
    this.signal = AbortSignal.any([options.signal, this.deadline]);
    this.conversation = new Conversation(options.app, this.caller, this.signal, options);
  }

  async run(): Promise<Trial> {
    const { folder, conversation } = this;
    const began = performance.now();
    const callBack = (url: string, result: unknown = null) =>
      this.options.app.get(Callbacks).post(url.slice(url.lastIndexOf('/') + 1), { result });
    this.options.sandboxes.bySession.set(conversation.sessionId, {
      folder,
      canned: new Canned(this.scenario.tools ?? {}),
      tape: this.options.tape,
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
        if (index === 0) await this.setUp();
        const run = await this.take(step);
        this.checkTape();
        const decisionFollows = index + 1 < steps.length && steps[index + 1]?.say === undefined;
        const expect = {
          status: decisionFollows ? ('AWAITING_APPROVAL' as const) : ('COMPLETED' as const),
          ...step.expect,
        };
        const problems = unmet(expect, run, (path) => this.readFile(path));
        if (problems.length === 0) problems.push(...(await this.grade(step)));
        if (problems.length === 0) continue;
        return problems.map(({ key, problem }) => `${placeOf('steps', index, 'expect', key)}: ${key}: ${problem}`);
      } catch (error) {
        this.options.signal.throwIfAborted();
        const late = `timed out after ${this.timeoutSeconds} s. Raise timeoutSeconds or --timeout.`;
        return [
          `${placeOf('steps', index)}: ${this.deadline.aborted ? late : (this.options.tape?.problem ?? messageOf(error))}`,
        ];
      }
    }
    return [];
  }

  private async take(step: Step): Promise<Transcript> {
    const { conversation } = this;
    if (step.say === undefined)
      return conversation.decide(decisionsOf(step, conversation.transcripts.at(-1)?.questions));

    return conversation.say({ ...(await this.messageOf(step.say, step)), outputSchema: step.outputSchema });
  }

  /** A request that the recording lacks need not fail the run: a child's, or a summary's, does not. */
  private checkTape(): void {
    if (this.options.tape?.problem) throw new Error(this.options.tape.problem);
  }

  private async grade({ expect }: Step): Promise<Unmet[]> {
    const { history, steps } = this.scenario;
    const { transcripts, sessionId } = this.conversation;
    const said = steps.flatMap(({ say }) => say ?? []);
    const turns = [
      ...history.map(({ say, notice, calls, answer }) => ({ say: say ?? notice, answer, calls: calls.map(pastCall) })),
      ...transcripts.map(({ calls, answer }, index) => ({ say: said[index], calls, answer })),
    ];
    const lines = turns.flatMap(({ say, calls, answer }) => [
      { user: say },
      ...calls.map(({ name, args, status, card }) => ({ tool: name, args, status, result: card?.data })),
      { assistant: answer },
    ]);
    const problems: Unmet[] = [];
    for (const statement of expect.judge ?? []) {
      const problem = await judge(this.options.judge!, statement, lines, { sessionId, signal: this.signal });
      if (problem) problems.push({ key: 'judge', problem });
    }
    return problems;
  }

  private async messageOf(
    text: string,
    { attachments = [], context, now }: Pick<PastTurn, 'attachments' | 'context' | 'now'>,
  ): Promise<StartRun> {
    const uploads = this.options.app.get(AttachmentsService);
    const attachmentIds: string[] = [];
    for (const file of attachments) {
      const [content, name] =
        typeof file === 'string'
          ? [readFileSync(file), basename(file)]
          : [Buffer.from(file.base64, 'base64'), file.name];
      attachmentIds.push((await uploads.accept(this.caller, content, { name })).id);
    }
    const { agent, timeZone, locale } = this.scenario;
    const time = now ?? this.scenario.now ?? this.options.tape?.now;
    return { agent, text, context, attachmentIds, timeZone, locale, now: time ? new Date(time) : undefined };
  }

  private async setUp(): Promise<void> {
    for (const turn of this.scenario.history) {
      const { say, notice, calls, answer, status } = turn;
      const message = await this.messageOf(say ?? notice!, turn);
      await this.conversation.import({
        message,
        isNotice: say === undefined,
        calls: calls.map(pastCall),
        answer,
        status,
      });
    }
    for (const [name, content] of Object.entries(this.scenario.files ?? {})) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), content);
    }
  }

  private readFile(name: string): string | undefined {
    const path = join(this.folder, name);
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? legacyHookDecode(readFileSync(path)) : undefined;
  }
}

function pastCall({ name, args, ...outcome }: PastTurn['calls'][number]) {
  const status = outcome.status ?? (outcome.error ? 'FAILED' : 'SUCCEEDED');
  return { name, args, status, card: cardOf(outcome, status) };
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
