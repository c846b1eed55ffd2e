import { Injectable } from '@nestjs/common';
import type { Caller } from '../../auth/index.js';
import { badInput, parseId, type Schema, Settings, storableJson } from '../../platform/index.js';
import { type Run, RunsService } from '../../sessions/index.js';
import { answerCall } from '../waits/waits.js';
import { checkLength, checkSize } from './check-size.js';
import { SessionLock } from './session-lock.js';

@Injectable()
export class AnswerClientToolsCommand {
  constructor(
    private readonly runs: RunsService,
    private readonly lock: SessionLock,
    private readonly settings: Settings,
  ) {}

  async execute(caller: Caller, input: Schema.AnswerClientToolsInput): Promise<Run> {
    if (input.answers.length === 0) throw badInput('answers is empty. Name a call and its result.');
    checkLength('answers', input.answers, this.settings.limits);
    const answers = input.answers.map(({ toolCallId, result, error }) => {
      const answer = storableJson(error == null ? { result: result ?? null } : { error });
      checkSize("A client tool's answer", JSON.stringify(answer).length, this.settings.limits);
      return { toolCallId: parseId(toolCallId, 'toolCallId'), answer };
    });
    const { run } = await this.runs.stateToContinue(caller, input.runId);
    return this.lock.changeRun(run, (record) => {
      for (const { toolCallId, answer } of answers) answerCall(record, toolCallId, answer);
      if (record.hasChange) record.update({ caller });
    });
  }
}
