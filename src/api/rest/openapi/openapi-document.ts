import type { GraphQLSchema } from 'graphql';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { HTTP_STATUS } from '../../../platform/index.js';
import type { Route } from './documented-routes.js';
import { refTo, replySchemas } from './reply-schemas.js';

const STRING = { type: 'string' };

const PROBLEM = {
  type: 'object',
  description: 'RFC 9457.',
  properties: {
    type: STRING,
    title: STRING,
    status: { type: 'integer' },
    code: { type: 'string', enum: Object.keys(HTTP_STATUS) },
    detail: { type: 'string', description: 'What was wrong, and what to do.' },
  },
  required: ['type', 'title', 'status', 'code', 'detail'],
};

const EVENTS = { type: 'string', description: 'Server-sent events. The `data` of each is one AG-UI 1.0 event.' };

export function openApiDocument(routes: Route[], schema: GraphQLSchema, url: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[route.path] ??= {})[route.method] = operationOf(route);
  return {
    openapi: '3.1.0',
    info: { title: 'Tercet', version: '1' },
    servers: [{ url }],
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      schemas: { ...replySchemas(schema), Problem: PROBLEM },
    },
  };
}

function operationOf(route: Route): object {
  const { name, summary, description, path, parameters = [], status, reply } = route;
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: 'path', required: true }));
  const schema = route.list ? { type: 'array', items: refTo(reply) } : refTo(reply);
  const content = reply === 'events' ? { 'text/event-stream': { schema: EVENTS } } : { 'application/json': { schema } };
  return {
    operationId: name,
    summary,
    description,
    parameters: [...inPath, ...parameters].map((parameter) => ({ ...parameter, schema: STRING })),
    requestBody: requestBodyOf(route),
    responses: {
      [status]: { description: STATUS_CODES[status], ...(reply !== 'nothing' && { content }) },
      default: { description: 'A refusal.', content: { 'application/problem+json': { schema: refTo('Problem') } } },
    },
  };
}

function requestBodyOf({ body, form }: Route): object | undefined {
  if (body) {
    const { $schema: _dialect, ...schema } = z.toJSONSchema(body, { io: 'input' });
    return { required: true, content: { 'application/json': { schema } } };
  }
  if (!form) return undefined;
  const properties = {
    [form.file]: { type: 'string', format: 'binary' },
    ...Object.fromEntries((form.fields ?? []).map((field) => [field, STRING])),
  };
  return {
    required: true,
    content: { 'multipart/form-data': { schema: { type: 'object', properties, required: [form.file] } } },
  };
}
