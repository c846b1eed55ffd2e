import type { DynamicModule } from '@nestjs/common';
import { type ToolContext, type ToolDefinition, ToolError, ToolWrapper } from '../../tools/index.js';
import type { CannedResult } from './suite-schema.js';

/** What one trial's tools work on. */
export interface Sandbox {
  folder: string;
  canned: Record<string, CannedResult>;
  callBack(url: string, result: unknown): Promise<void>;
}

/** All trials share one registry of tools, which finds each call's sandbox by its session. */
export class Sandboxes implements ToolWrapper {
  readonly bySession = new Map<string, Sandbox>();

  /** For the config's `modules`. */
  readonly module: DynamicModule = {
    module: class SandboxesModule {},
    global: true,
    providers: [{ provide: ToolWrapper, useValue: this }],
    exports: [ToolWrapper],
  };

  of({ sessionId, rootSessionId }: ToolContext): Sandbox {
    const sandbox = this.bySession.get(rootSessionId ?? sessionId);
    if (!sandbox) throw new ToolError('The scenario has ended.');
    return sandbox;
  }

  /** The same tool to the model and the user, but where a trial has a canned result, none of its work is done. */
  wrap(real: ToolDefinition): ToolDefinition {
    const cannedFor = (context: ToolContext) => {
      const { canned } = this.of(context);
      return Object.hasOwn(canned, real.name) ? canned[real.name] : undefined;
    };
    const callBack = (context: ToolContext, url: string, result: unknown) => this.of(context).callBack(url, result);
    const standIns: Pick<ToolDefinition, 'preview' | 'execute'> = {
      preview(input, context) {
        return real.preview && !cannedFor(context) ? real.preview(input, context) : input;
      },
      execute(input, context) {
        const canned = cannedFor(context);
        if (canned?.error) throw new ToolError(canned.error);
        if (canned && context.callbackUrl) return callBack(context, context.callbackUrl, canned.result);
        return canned ? canned.result : real.execute(input, context);
      },
    };
    // A definition may be an instance of a class, whose methods a spread would lose.
    return Object.assign(Object.create(real) as ToolDefinition, standIns);
  }
}
