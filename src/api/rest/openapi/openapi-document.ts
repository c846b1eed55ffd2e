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

const STREAMS = {
  events: 'Server-sent events. The `data` of each is one AG-UI 1.0 event.',
  chunks: "Server-sent events: the UI message stream of Vercel's AI SDK.",
};

/**
 * Not by @nestjs/swagger, which would add 37 MB to every install (12.1). That includes @scarf/scarf, whose install script
 * reports to its makers.
 */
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
  const { name, summary, description, path, parameters = [], status } = route;
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({ name, in: 'path', required: true }));
  return {
    operationId: name,
    summary,
    description,
    parameters: [...inPath, ...parameters].map((parameter) => ({ ...parameter, schema: STRING })),
    requestBody: requestBodyOf(route),
    responses: {
      [status]: { description: STATUS_CODES[status], content: contentOf(route) },
      default: { description: 'A refusal.', content: { 'application/problem+json': { schema: refTo('Problem') } } },
    },
  };
}

function contentOf({ reply, list }: Route): object | undefined {
  if (reply === 'nothing') return undefined;
  if (reply === 'events' || reply === 'chunks')
    return { 'text/event-stream': { schema: { ...STRING, description: STREAMS[reply] } } };
  const schema = typeof reply === 'string' ? refTo(reply) : jsonSchemaOf(reply);
  return { 'application/json': { schema: list ? { type: 'array', items: schema } : schema } };
}

function jsonSchemaOf(type: z.ZodType): object {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type, { io: 'input' });
  return schema;
}

function requestBodyOf({ body, form }: Route): object | undefined {
  if (body) return { required: true, content: { 'application/json': { schema: jsonSchemaOf(body) } } };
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
