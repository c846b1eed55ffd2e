import type { DynamicModule } from '@nestjs/common';
import { type ChatModel, ModelError, ModelWrapper } from '../../llm/index.js';
import { type ToolContext, type ToolDefinition, ToolError, ToolWrapper } from '../../tools/index.js';
import type { Tape } from '../recordings/tapes.js';
import { type Canned, cardOf } from './canned.js';

const ENDED = 'The scenario has ended.';

/** What one trial's tools and models work on. */
export interface Sandbox {
  folder: string;
  canned: Canned;
  /** Set while the trial is recorded or replayed. */
  tape: Tape | undefined;
  callBack(url: string, result: unknown): Promise<void>;
}

/** All trials share one registry of tools and one set of models, which find each call's sandbox by its session. */
export class Sandboxes {
  readonly bySession = new Map<string, Sandbox>();

  /** For the config's `modules`. */
  readonly module: DynamicModule = {
    module: class SandboxesModule {},
    global: true,
    providers: [
      { provide: ToolWrapper, useValue: { wrap: this.wrapTool.bind(this) } satisfies ToolWrapper },
      { provide: ModelWrapper, useValue: { wrap: this.wrapModel.bind(this) } satisfies ModelWrapper },
    ],
    exports: [ToolWrapper, ModelWrapper],
  };

  of({ sessionId, rootSessionId }: ToolContext): Sandbox {
    const sandbox = this.bySession.get(rootSessionId ?? sessionId);
    if (!sandbox) throw new ToolError(ENDED);
    return sandbox;
  }

  wrapModel(model: ChatModel, stage: string): ChatModel {
    return {
      name: model.name,
      reply: async (request, options) => {
        const sandbox = this.bySession.get(options.sessionId ?? '');
        if (!sandbox) throw new ModelError('MODEL_FAILED', ENDED);
        return sandbox.tape ? sandbox.tape.reply(model, stage, request, options) : model.reply(request, options);
      },
    };
  }

  /** The same tool to the model and the user, but where a trial has a canned result, none of its work is done. */
  private wrapTool(real: ToolDefinition): ToolDefinition {
    const standIns: Pick<ToolDefinition, 'preview' | 'execute'> = {
      preview: (input, context) =>
        real.preview && !this.of(context).canned.has(real.name) ? real.preview(input, context) : input,
      execute: (input, context) => {
        const sandbox = this.of(context);
        const canned = sandbox.canned.take(real.name, context.toolCallId);
        if (!canned) return real.execute(input, context);
        if (canned.error) throw new ToolError(canned.error);
        const result = canned.card ? cardOf(canned) : canned.result;
        return context.callbackUrl ? sandbox.callBack(context.callbackUrl, result) : result;
      },
    };
    // A definition may be an instance of a class, whose methods a spread would lose.
    return Object.assign(Object.create(real) as ToolDefinition, standIns);
  }
}
