import type { Readable } from 'node:stream';
import type { OpenTercet, TercetConfig } from '../../app/index.js';
import {
  ConfigError,
  DEFAULT_AGENT,
  type Environment,
  importConfigFile,
  type ModelSettings,
} from '../../platform/config/index.js';
import type { Schema } from '../../platform/index.js';
import { startThrowawayPostgres, type ThrowawayPostgres } from '../../platform/private-postgres/index.js';
import { messageOf } from '../../platform/text/index.js';
import { agentSettings, openAgent } from '../open-agent.js';
import { type EvalInput, InputError, readInput } from './eval-input.js';
import type { EvalOutput } from './eval-output.js';

interface Evaluation {
  stdin: Readable;
  output: EvalOutput;
  env: Environment;
  /** Its reason says what stopped the evaluation. */
  signal: AbortSignal;
}

/** One prompt through the agent. Every outcome is written to `output`. */
export async function evaluatePrompt({ stdin, output, env, signal }: Evaluation): Promise<void> {
  let tercet: OpenTercet | undefined;
  let postgres: Promise<ThrowawayPostgres | undefined> | undefined;
  try {
    const input = await readInput(stdin, signal);
    // Before the config, which may take a second or two to import. `openAgent` reports a failure to start.
    const starting = startThrowawayPostgres();
    postgres = starting.catch(() => undefined);
    tercet = await openAgent(await configure(input, env, output), env, starting);

    const { Conversation } = await import('../conversation.js');
    const { callerOf } = await import('../../auth/index.js');
    const caller = callerOf({ ...input.caller, userId: input.caller?.userId ?? 'eval' });
    const conversation = new Conversation(tercet.app, caller, signal, {
      hasFileTools: true,
      onEvent: (...seen) => output.event(...seen),
    });
    let run = await conversation.say({
      text: input.prompt,
      agent: input.agent,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    });
    while (run.status === 'AWAITING_APPROVAL') {
      run = await conversation.decide(run.questions.map(({ approvalId }) => ({ approvalId, approve: input.approve })));
    }

    if (run.status === 'COMPLETED') output.succeed(run.answer, run.truncated);
    else output.fail(run.error ?? { code: 'CANCELLED', message: 'The run was cancelled.' });
  } catch (error) {
    output.fail(signal.aborted ? { code: 'CANCELLED', message: `Stopped by ${signal.reason}.` } : failureOf(error));
  } finally {
    await (tercet ?? (await postgres))?.close();
  }
}

/** Writes `start`, which comes first even when the settings turn out to be wrong. */
async function configure(input: EvalInput, env: Environment, output: EvalOutput): Promise<TercetConfig> {
  try {
    const config = { ...(await importConfigFile(env)), files: { root: input.workingDir } };
    output.start(input, modelOf(input, config, env));
    return config;
  } catch (error) {
    output.start(input);
    throw error;
  }
}

/** Undefined if it depends on the caller, and so is not known before the agent has started. */
function modelOf(
  { agent = DEFAULT_AGENT }: EvalInput,
  config: TercetConfig,
  env: Environment,
): ModelSettings | undefined {
  const settings = agentSettings(config, env);
  const written = config.agents?.[agent];
  if (typeof written === 'function') return undefined;
  const own = written ? settings.resolveAgent(agent, written) : settings;
  return 'stages' in own ? own.stages.execution : undefined;
}

function failureOf(error: unknown): Schema.RunFailure {
  const message = messageOf(error);
  if (error instanceof ConfigError) return { code: 'CONFIG_ERROR', message };
  const refused =
    error instanceof Error &&
    'code' in error &&
    ['BAD_USER_INPUT', 'TOO_LARGE', 'NOT_FOUND', 'FORBIDDEN'].includes(String(error.code));
  if (error instanceof InputError || refused) return { code: 'INPUT_ERROR', message };
  console.error(error);
  return { code: 'INTERNAL', message };
}
