import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { CancelRunCommand, StartRunCommand } from '../agent/index.js';
import { type Identified, readCaller } from '../auth/index.js';
import { badInput, Database, messageOf, notFound, type Schema, TercetError } from '../platform/index.js';
import { EventReader, isUnderWay, loadRun, Run, type RunState } from '../sessions/index.js';
import { type JsonSchema, type StandardSchema, ToolInput } from '../tools/index.js';

export interface RunOptions<Output> extends Omit<Schema.StartRunInput, 'whenBusy' | 'clientTools' | 'outputSchema'> {
  /** Whose run it is, as `identify` would give them. */
  caller: Identified;
  /** A zod schema or a JSON Schema, of an object. */
  output?: StandardSchema<Output> | JsonSchema;
  /** Ends the wait, and cancels the run. */
  signal?: AbortSignal;
}

export interface RunResult<Output> {
  id: string;
  sessionId: string;
  answer: string;
  output: Output;
  /** The ids of the tasks that its calls went to. If there are any, the answer was written without their results. */
  tasks: string[];
}

/** A run that did not complete. `code` is its error's, `CANCELLED`, or `AWAITING_APPROVAL` if it waits for its user. */
export class RunError extends Error {
  override readonly name = 'RunError';

  constructor(
    readonly code: string,
    message: string,
    readonly run: { id: string; sessionId: string },
  ) {
    super(message);
  }
}

/** Runs an agent from a team's own code. Any provider of their modules can inject it. */
@Injectable()
export class TercetRunner implements OnModuleDestroy {
  private readonly closing = new AbortController();

  constructor(
    private readonly start: StartRunCommand,
    private readonly cancel: CancelRunCommand,
    private readonly reader: EventReader,
    private readonly database: Database,
  ) {}

  /** It is an ordinary run, which goes on if this process dies. The same `requestId` waits for the same run. */
  async run<Output = unknown>(options: RunOptions<Output>): Promise<RunResult<Output>> {
    const { caller: written, output: schema, signal, ...message } = options;
    const caller = readCaller(written);
    if (typeof caller === 'string') throw badInput(`caller is wrong: ${caller}.`);
    const own = schema && inputOf(schema);
    signal?.throwIfAborted();

    const accepted = await this.start.execute(caller, { ...message, outputSchema: own?.schema });
    const { run, messages, calls } = await this.waitFor(accepted, signal).catch(async (error: unknown) => {
      if (signal?.aborted) await this.cancel.execute(caller, accepted.id);
      throw error;
    });
    const ids = { id: run.id, sessionId: run.sessionId };
    if (run.status !== 'COMPLETED') {
      throw new RunError(run.error?.code ?? run.status, run.error?.message ?? `The run is ${run.status}.`, ids);
    }
    // The worker had only the JSON Schema, which has none of zod's refinements and transforms.
    const parsed = await own?.parse(run.output);
    if (parsed?.ok === false)
      throw new RunError('OUTPUT_INVALID', `The answer does not fit output. ${parsed.problem}`, ids);
    const tasks = calls.flatMap(({ taskId }) => taskId ?? []);
    return {
      ...ids,
      tasks,
      answer: messages.find(({ id }) => id === run.answerId)?.text ?? '',
      output: parsed?.input as Output,
    };
  }

  onModuleDestroy(): void {
    this.closing.abort(
      new TercetError('UNAVAILABLE', 'Tercet is closing. The run goes on in another worker, or at the next start.'),
    );
  }

  private async waitFor(run: Run, outer: AbortSignal | undefined): Promise<RunState> {
    const signal = AbortSignal.any([this.closing.signal, ...(outer ? [outer] : [])]);
    const load = async () => (await loadRun(this.database, run.id)) ?? Promise.reject(notFound('run', run.id));
    if (!isUnderWay(run)) return load();
    for await (const page of this.reader.followRun(run, run.lastSeq, signal)) {
      const state =
        page.some(({ body }) => body.type === 'RUN_FINISHED' || body.type === 'RUN_ERROR') && (await load());
      if (state && !isUnderWay(state.run)) return state;
    }
    signal.throwIfAborted();
    return load();
  }
}

function inputOf(schema: StandardSchema | JsonSchema): ToolInput {
  try {
    return new ToolInput(schema);
  } catch (error) {
    throw badInput(`output cannot be used: ${messageOf(error)}.`);
  }
}
