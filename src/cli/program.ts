import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import type { CompareOptions } from './compare.js';
import type { DoctorOptions } from './doctor.js';
import type { IngestOptions } from './ingest.js';
import type { ScenariosOptions } from './scenarios.js';
import type { ServeOptions } from './serve.js';
import type { TokenOptions } from './token.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

// Each command is imported when it is chosen, so that help comes at once.
export const program = new Command('tercet')
  .description('An agent backend to deploy beside your app.')
  .version(version)
  .showHelpAfterError('Run with --help for usage.')
  .addHelpText('after', '\n`tercet --eval` is the same as `tercet eval`.');

program
  .command('init')
  .description('write a config, a tool, a scenario and a test into this folder')
  .action(async () => (await import('./init.js')).init());

program
  .command('serve')
  .description('migrate the database, then serve')
  .addOption(new Option('--role <role>', 'what this process does').choices(['all', 'api', 'worker']).default('all'))
  .option('--throwaway', 'for tests: use a database and files that are deleted when it stops')
  .action(async (options: ServeOptions) => (await import('./serve.js')).serve(options));

program
  .command('migrate')
  .description('migrate the database and exit')
  .action(async () => (await import('./migrate.js')).migrateDatabase());

program
  .command('doctor')
  .description('try the database, queue, storage, speech and models, and say what to change')
  .option('--agent <name>', 'the agent whose models and tools to try', 'default')
  .option('--caller <json>', 'for whom, such as {"tenantId": "acme", "roles": ["finance"]}', '{}')
  .action(async (options: DoctorOptions) => (await import('./doctor.js')).doctor(options));

program
  .command('ingest')
  .description("put a folder's documents in the knowledge base, and wait until they can be found")
  .argument('<folder>')
  .option('--tenant <id>', "for this tenant's users only, and not everyone")
  .option('--user <id>', 'for this user only')
  .option('--prefix <text>', "put before each file's path to make its key", '')
  .option('--url <address>', "put before each file's path to make its url")
  .option('--prune', 'delete the documents of this scope and prefix that the folder lacks')
  .action(async (folder: string, options: IngestOptions) => (await import('./ingest.js')).ingest(folder, options));

program
  .command('token')
  .description('print a token signed with TERCET_JWT_SECRET')
  .requiredOption('--user <id>', "the user's id")
  .option('--admin', 'make the user an admin')
  .option('--claims <json>', 'further claims, for your identify', '{}')
  .option('--expires-in <time>', 'how long it lasts, such as 15m or 7d', '12h')
  .action(async (options: TokenOptions) => (await import('./token.js')).printToken(options));

program
  .command('eval')
  .description('run one prompt, read from stdin as JSON, and write its events to stdout')
  .action(async () => (await import('./eval.js')).evaluate());

program
  .command('scenarios')
  .description('run scenario files, and report how many passed')
  .argument('[files...]', 'YAML files, or folders of them')
  .option('--filter <text>', 'only those with this in their name, or with this tag')
  .option('--skip <text>', 'leave out those with this in their name, or with this tag')
  .option('--name <name>', 'only the one with this name; may be given again', (name, names?: string[]) => [
    ...(names ?? []),
    name,
  ])
  .option('--list', 'print their names and tags as JSON, and run none')
  .option('--repeat <n>', 'trials of each scenario', '1')
  .option('--concurrency <n>', 'trials at once', '1')
  .option('--timeout <seconds>', 'for a scenario with no timeoutSeconds', '120')
  .option('--min-success <rate>', 'exit with 1 below this share of trials, such as 0.9 or 90%', '100%')
  .option('--json [file]', 'write a report as JSON, to stdout if no file is named')
  .option('--junit <file>', 'write a report as JUnit XML')
  .option('--judge <model>', 'the model that grades judge expectations')
  .option('--record <folder>', "keep the models' replies there")
  .option('--replay <folder>', 'take the replies from there, with no key or network')
  .option('--from-run <id>', "print one of the server's runs as a scenario, and run none")
  .action(
    async (files: string[], { fromRun, ...options }: ScenariosOptions & { fromRun?: string }, command: Command) => {
      if (files.length > 0 === (fromRun !== undefined))
        command.error('error: name scenario files, or a run with --from-run');
      if (fromRun !== undefined) return (await import('./from-run.js')).printScenario(fromRun);
      return (await import('./scenarios.js')).runScenarios(files, options);
    },
  );

program
  .command('compare')
  .description('say whether a change helped, from two results of "scenarios --json"')
  .argument('<before>')
  .argument('<after>')
  .option('--html <file>', 'write a page that sets them side by side')
  .action(async (before: string, after: string, options: CompareOptions) =>
    (await import('./compare.js')).compareResults(before, after, options),
  );
