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

export const CONTENDERS = {
  floor: { args: [server('floor.ts')], env: {} },
  langgraph: { args: [server('langgraph.ts')], env: LANGGRAPH_ENV },
  'langgraph-fastest': { args: [server('langgraph.ts'), 'fastest'], env: LANGGRAPH_ENV },
  mastra: { args: [server('mastra.ts')], env: { MASTRA_TELEMETRY_DISABLED: 'true', MASTRA_OFFLINE: 'true' } },
  tercet: TERCET,
  'tercet-valkey': TERCET,
} satisfies Record<string, { args: string[]; env: Env }>;

export type Contender = keyof typeof CONTENDERS;

export const ALL_CONTENDERS = Object.keys(CONTENDERS) as Contender[];
