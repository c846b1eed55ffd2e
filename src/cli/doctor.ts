import { Logger } from '@nestjs/common';
import { trySpeech } from '../asr/index.js';
import { tryModel } from '../llm/index.js';
import {
  ConfigError,
  DEMO_MODEL,
  HOW_TO_NAME_A_MODEL,
  importConfigFile,
  loadDotEnv,
  type LoadedSettings,
  loadSettings,
  misspeltVariables,
  STAGE_NAMES,
} from '../platform/config/index.js';
import { hideSecrets, messageOf, secretsOf, tryDatabase, tryQueue } from '../platform/index.js';
import { openPrivatePostgres, type PrivatePostgres } from '../platform/private-postgres/index.js';
import { tryStorage } from '../storage/index.js';

interface Finding {
  part: string;
  /** A note is worth knowing, and does not fail the command. */
  verdict: 'ok' | 'note' | 'FAIL';
  detail: string;
}

/** Tries every part at once and for real, so that one fault hides no other. */
export async function doctor(): Promise<void> {
  Logger.overrideLogger(false);
  loadDotEnv();
  const settings = loadSettings(process.env, await importConfigFile(process.env));
  const speechIsAskedFor = Boolean(settings.asr.model ?? settings.asr.command);

  const checks: Promise<Finding | Finding[]>[] = [
    Promise.resolve(misspeltVariables(process.env).map((detail) => ({ part: 'settings', verdict: 'note', detail }))),
    checkDatabaseAndQueue(settings),
    check('storage', tryStorage(settings)),
    check('speech', trySpeech({ ...settings, databaseUrl: '' }), speechIsAskedFor ? 'FAIL' : 'note'),
    ...checkModels(settings),
  ];
  for (const pending of checks) {
    for (const { part, verdict, detail } of [await pending].flat()) {
      console.log(`${verdict.padEnd(6)}${part.padEnd(14)}${hideSecrets(detail, secretsOf(settings))}`);
      if (verdict === 'FAIL') process.exitCode = 1;
    }
  }
}

async function checkDatabaseAndQueue(settings: LoadedSettings): Promise<Finding[]> {
  let postgres: PrivatePostgres | undefined;
  try {
    const databaseUrl = settings.databaseUrl ?? (postgres = await openPrivatePostgres(settings.dataDir)).url;
    const database = await check('database', tryDatabase(databaseUrl));
    if (database.verdict === 'FAIL' && !settings.redisUrl) {
      return [database, { part: 'queue', verdict: 'note', detail: 'Not tried: it is in the database.' }];
    }
    return [database, await check('queue', tryQueue({ ...settings, databaseUrl }))];
  } catch (error) {
    return [{ part: 'database', verdict: 'FAIL', detail: reasonOf(error) }];
  } finally {
    await postgres?.close();
  }
}

function checkModels({ stages, limits }: LoadedSettings): Promise<Finding>[] {
  return STAGE_NAMES.filter((stage) => stages[stage].enabled).flatMap((stage) => {
    const calls = stage !== 'organization' || stages[stage].tools.length > 0;
    return [stages[stage], ...stages[stage].fallbacks].map(async (model, position): Promise<Finding> => {
      const part = position === 0 ? stage : `  fallback ${position}`;
      if (model.model !== DEMO_MODEL) return check(part, tryModel(model, limits, { stage, position, calls }));
      return { part, verdict: 'note', detail: `The demo model. ${HOW_TO_NAME_A_MODEL}` };
    });
  });
}

function check(part: string, trial: Promise<string>, failure: Finding['verdict'] = 'FAIL'): Promise<Finding> {
  return trial.then(
    (detail) => ({ part, verdict: 'ok', detail }),
    (error: unknown) => ({ part, verdict: failure, detail: reasonOf(error) }),
  );
}

function reasonOf(error: unknown): string {
  return error instanceof ConfigError ? error.faults.join(' ') : messageOf(error);
}
