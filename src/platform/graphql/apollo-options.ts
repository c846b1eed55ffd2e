import type { ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloDriverConfig } from '@nestjs/apollo';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Limits } from '../config/limits.js';
import type { Settings } from '../config/settings.js';
import { formatError } from './format-error.js';
import { GRAPHQL_PATH } from './graphql-path.js';
import { checkOperation, PARSE_OPTIONS } from './operation-limits.js';
import { SCALARS } from './scalars.js';

export async function apolloOptions({ limits }: Settings): Promise<ApolloDriverConfig> {
  return {
    path: GRAPHQL_PATH,
    typeDefs: await readTypeDefs(),
    resolvers: SCALARS,
    parseOptions: PARSE_OPTIONS,
    introspection: true,
    graphiql: false,
    persistedQueries: false,
    includeStacktraceInErrorResponses: false,
    autoTransformHttpErrors: false,
    formatError: (_, error) => formatError(error),
    // Apollo waits for open connections as it stops, so it goes after the modules that end the streams.
    stopOnApplicationShutdown: true,
    plugins: [
      limitsPlugin(limits),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  };
}

/** Each module keeps its part of the schema beside its resolvers. */
async function readTypeDefs(): Promise<string> {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const files = (await readdir(root, { recursive: true })).filter((file) => file.endsWith('.graphql')).sort();
  return (await Promise.all(files.map((file) => readFile(join(root, file), 'utf8')))).join('\n');
}

/** Not a validation rule: the cost depends on the variables, and Apollo validates a document only once. */
function limitsPlugin(limits: Limits): ApolloServerPlugin {
  return {
    requestDidStart: async () => ({
      async didResolveOperation({ schema, document, operation, request }) {
        if (operation) checkOperation({ schema, document, operation, variables: request.variables }, limits);
      },
    }),
  };
}
