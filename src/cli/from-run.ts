import { withModule } from '../app/stored/index.js';
import { RunExport, RunExportModule } from '../eval/from-run/index.js';
import { ConfigError, importConfigFile, loadDotEnv } from '../platform/config/index.js';
import { TercetError } from '../platform/index.js';
import { claimStdout } from './output.js';

export async function printScenario(runId: string): Promise<void> {
  const print = claimStdout();
  loadDotEnv();
  await withModule(RunExportModule, await importConfigFile(process.env), process.env, async (app) => {
    const scenario = await app
      .get(RunExport)
      .scenarioOf(null, runId)
      .catch((error: unknown) =>
        Promise.reject(error instanceof TercetError ? new ConfigError([error.message]) : error),
      );
    print(scenario);
    console.error("This scenario holds a user's data. Read it before you share or commit it.");
  });
}
