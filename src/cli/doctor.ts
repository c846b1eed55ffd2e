import { Logger } from '@nestjs/common';
import type { TercetConfig } from '../app/index.js';
import { trySpeech } from '../asr/index.js';
import { type Caller, callerOf } from '../auth/index.js';
import { callerSchema } from '../eval/index.js';
import {
  checkWritten,
  ConfigError,
  importConfigFile,
  loadDotEnv,
  type LoadedSettings,
  loadSettings,
  misspeltVariables,
} from '../platform/config/index.js';
import { hideSecrets, secretsOf, tryDatabase, tryQueue } from '../platform/index.js';
import { openPrivatePostgres, type PrivatePostgres } from '../platform/private-postgres/index.js';
import { tryStorage } from '../storage/index.js';
import { checkModels } from './doctor/check-models.js';
import { check, type Finding, reasonOf } from './doctor/finding.js';
import { loadAgent } from './doctor/load-agent.js';

export interface DoctorOptions {
  agent: string;
  /** JSON. */
  caller: string;
}

/** Tries every part at once and for real, so that one fault hides no other. */
export async function doctor(options: DoctorOptions): Promise<void> {
  Logger.overrideLogger(false);
  const caller = parseCaller(options.caller);
  loadDotEnv();
  const config = await importConfigFile(process.env);
  const settings = loadSettings(process.env, config);
  const speechIsAskedFor = Boolean(settings.asr.model ?? settings.asr.command);

  const checks: Promise<Finding | Finding[]>[] = [
    Promise.resolve(misspeltVariables(process.env).map((detail) => ({ part: 'settings', verdict: 'note', detail }))),
    checkDatabaseAndQueue(settings),
    check('storage', tryStorage(settings)),
    check('speech', trySpeech({ ...settings, databaseUrl: '' }), speechIsAskedFor ? 'FAIL' : 'note'),
  ];
  const { agent, functions, findings } = await loadAgent(config as TercetConfig, settings, options.agent, caller);
  checks.push(Promise.resolve(findings), ...(agent ? checkModels(agent, functions) : []));

  const secrets = secretsOf(settings, [], agent ? [agent] : []);
  for (const pending of checks) {
    for (const { part, verdict, detail } of [await pending].flat()) {
      console.log(`${verdict.padEnd(6)}${part.padEnd(14)}${hideSecrets(detail, secrets)}`);
      if (verdict === 'FAIL') process.exitCode = 1;
    }
  }
}

async function checkDatabaseAndQueue(settings: LoadedSettings): Promise<Finding[]> {
  let postgres: PrivatePostgres | undefined;
  try {
    const databaseUrl = settings.databaseUrl ?? (postgres = await openPrivatePostgres(settings.dataDir)).url;
    const database = await check('database', tryDatabase({ ...settings, databaseUrl }));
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

function parseCaller(json: string): Caller {
  let written: unknown;
  try {
    written = JSON.parse(json);
  } catch {
    throw new ConfigError(['--caller must be JSON, such as {"tenantId": "acme", "roles": ["finance"]}.']);
  }
  const { value, faults } = checkWritten(callerSchema, written);
  if (!value) throw new ConfigError(faults.map(({ message }) => `In --caller, ${message}`));
  return callerOf({ ...value, userId: value.userId ?? 'doctor' });
}
