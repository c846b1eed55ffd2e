import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { badInput, Database, parseId, type Schema, Settings, storableJson } from '../../platform/index.js';
import type { Run } from '../../sessions/index.js';
import { answerCall } from '../transitions/client-tools.js';
import { checkSize } from './check-size.js';
import { ownRun } from './own-run.js';
import { SessionLock } from './session-lock.js';

@Injectable()
export class AnswerClientToolsCommand {
  constructor(
    private readonly database: Database,
    private readonly lock: SessionLock,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, input: Schema.AnswerClientToolsInput): Promise<Run> {
    if (input.answers.length === 0) throw badInput('answers is empty. Name a call and its result.');
    const answers = input.answers.map(({ toolCallId, result, error }) => {
      const answer = storableJson(error == null ? { result: result ?? null } : { error });
      checkSize("A client tool's answer", JSON.stringify(answer).length, this.settings.limits);
      return { toolCallId: parseId(toolCallId, 'toolCallId'), answer };
    });
    const { run } = await ownRun(this.database, caller, input.runId);
    return this.lock.changeRun(run, (record) => {
      for (const { toolCallId, answer } of answers) answerCall(record, toolCallId, answer);
    });
  }
}
