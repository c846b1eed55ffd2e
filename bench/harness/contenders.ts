import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { MODEL } from '../workload.ts';
import type { Env } from './child.ts';
import { benchFolder } from './services.ts';
import { JWT_SECRET } from './user.ts';

const server = (name: string) => join(benchFolder, 'servers', name);

const TERCET = {
  args: [join(benchFolder, '../dist/cli.js'), 'serve'],
  env: {
    PORT: '0',
    TERCET_CONFIG: server('tercet.config.ts'),
    TERCET_MODEL: MODEL,
    TERCET_JWT_SECRET: JWT_SECRET,
    TERCET_RUNS_PER_MINUTE: '0',
  },
};

const LANGGRAPH_ENV = { LANGSMITH_TRACING: 'false' };

const MASTRA_ENV = { MASTRA_TELEMETRY_DISABLED: 'true', MASTRA_OFFLINE: 'true' };
const EVE_ENV = { EVE_TELEMETRY_DISABLED: '1' };

export const CONTENDERS = {
  floor: { args: [server('floor.ts')], env: {} },
  langgraph: { args: [server('langgraph.ts')], env: LANGGRAPH_ENV },
  'langgraph-fastest': { args: [server('langgraph.ts'), 'fastest'], env: LANGGRAPH_ENV },
  mastra: { args: [server('mastra.ts')], env: MASTRA_ENV },
  'mastra-durable': { args: [server('mastra-durable.ts')], env: MASTRA_ENV },
  'ai-sdk': { args: [server('ai-sdk.ts')], env: {} },
  eve: { args: [server('eve.ts')], env: EVE_ENV },
  tercet: TERCET,
  'tercet-valkey': TERCET,
} satisfies Record<string, { args: string[]; env: Env }>;

export type Contender = keyof typeof CONTENDERS;

export const ALL_CONTENDERS = Object.keys(CONTENDERS) as Contender[];

/** eve is the one contender that has to be built. */
export function prepare(contenders: Contender[]): void {
  if (!contenders.includes('eve')) return;
  const options = { cwd: server('eve-app'), env: { PATH: process.env.PATH, ...EVE_ENV }, stdio: 'pipe' as const };
  // The build would fetch a catalogue of models from Vercel, and has no switch for that. It does without.
  const offline = '--import=data:text/javascript,globalThis.fetch = () => Promise.reject(new Error("offline"))';
  execFileSync(process.execPath, [offline, join(benchFolder, 'node_modules/.bin/eve'), 'build'], options);
}
