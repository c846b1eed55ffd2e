import { type ApolloServerPlugin, HeaderMap } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloDriverConfig } from '@nestjs/apollo';
import type { DocumentNode } from 'graphql';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Limits } from '../config/limits.js';
import type { Settings } from '../config/settings.js';
import { formatError } from './format-error.js';
import { GRAPHQL_PATH } from './graphql-path.js';
import { checkOperation, PARSE_OPTIONS } from './operation-limits.js';
import { meterReads, refusalOfReply } from './read-meter.js';
import { SCALARS } from './scalars.js';
import { validateDocument } from './validate-document.js';

export async function apolloOptions({ limits }: Settings): Promise<ApolloDriverConfig> {
  return {
    path: GRAPHQL_PATH,
    typeDefs: await readTypeDefs(),
    resolvers: SCALARS,
    parseOptions: PARSE_OPTIONS,
    // The limits plugin validates in its place.
    dangerouslyDisableValidation: true,
    transformSchema: (schema) => meterReads(schema, limits),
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

/** Not validation rules: those run side by side, so none can spare the server another, and the cost depends on the variables. */
function limitsPlugin(limits: Limits): ApolloServerPlugin {
  const valid = new WeakSet<DocumentNode>();
  return {
    async requestDidStart() {
      let errors: readonly unknown[] = [];
      return {
        async didResolveOperation({ schema, document, operation, request }) {
          if (!valid.has(document)) errors = validateDocument(schema, document, limits);
          if (errors.length > 0) return;
          valid.add(document);
          if (operation) checkOperation({ schema, document, operation, variables: request.variables }, limits);
        },
        async responseForOperation() {
          if (errors.length === 0) return null;
          const singleResult = { errors: errors.map(formatError) };
          return { http: { status: 400, headers: new HeaderMap() }, body: { kind: 'single', singleResult } };
        },
        async willSendResponse({ response: { body }, contextValue }) {
          if (body.kind === 'single')
            body.singleResult = refusalOfReply(body.singleResult, contextValue, limits) ?? body.singleResult;
        },
      };
    },
  };
}
