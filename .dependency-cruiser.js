/** Which modules under src/ each may import. One that is not listed is an adapter, and none of these may import it. */
const MAY_IMPORT = {
  platform: [],
  auth: ['platform'],
  llm: ['auth', 'platform'],
  tools: ['auth', 'platform'],
  ledger: ['auth', 'platform'],
  storage: ['auth', 'platform'],
  asr: ['ledger', 'storage', 'auth', 'platform'],
  outbox: ['auth', 'platform'],
  sessions: ['ledger', 'outbox', 'storage', 'auth', 'platform'],
  knowledge: ['sessions', 'ledger', 'tools', 'storage', 'auth', 'platform'],
  agent: ['knowledge', 'sessions', 'ledger', 'outbox', 'tools', 'llm', 'asr', 'storage', 'auth', 'platform'],
  schedules: ['agent', 'sessions', 'outbox', 'tools', 'auth', 'platform'],
  client: [],
};

const SPEC = '\\.spec\\.ts$';

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([name, allowed]) => ({
      name: `${name}-imports-one-way`,
      comment: `src/${name} may import only: ${allowed.join(', ') || 'packages'}.`,
      severity: 'error',
      from: { path: `^src/${name}/`, pathNot: SPEC },
      to: { path: '^src/', pathNot: `^src/(${[name, ...allowed].join('|')})/` },
    })),
    {
      name: 'enter-by-index',
      comment: 'A module is entered through an index.ts.',
      severity: 'error',
      from: { path: '^src/([^/]+)', pathNot: SPEC },
      to: { path: '^src/[^/]+/', pathNot: ['^src/$1/', '/index\\.ts$'] },
    },
    {
      name: 'no-cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'no-cycle-in-client',
      comment: "Not even of types: this code goes into users' bundles and type checks.",
      severity: 'error',
      from: { path: '^src/client/' },
      to: { circular: true },
    },
    {
      name: 'no-development-package',
      comment: 'A user who installs Tercet does not get its devDependencies.',
      severity: 'error',
      from: { path: '^(src|migrations)/', pathNot: SPEC },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only', 'npm'] },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules|^test/' },
    preserveSymlinks: true,
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
