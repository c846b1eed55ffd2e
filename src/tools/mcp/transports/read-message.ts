import { isSpecType } from '@modelcontextprotocol/client';
import { beginningOf, parseLossless } from '../../../platform/index.js';
import { isJsonObject, toDraft2020, typesOf } from '../../../platform/json-schema/index.js';

type Fields = Record<string, unknown>;
type Warn = (problem: string) => void;

/**
 * Parses what a server sent, before the official client sees it. That client rounds large integers, and refuses a whole
 * list or result for one odd item in it. Throws only if the text is not JSON.
 */
export function readMessage(json: string, warn: Warn): unknown {
  const message: unknown = parseLossless(json);
  // Progress is a number to the official client, however many digits it has.
  if (!isJsonObject(message) || !isJsonObject(message.result)) return JSON.parse(json);

  const result: Fields = { resultType: 'complete', ...message.result };
  if (Array.isArray(result.tools)) {
    const tools = result.tools.flatMap((tool) => usableTool(tool, warn) ?? []);
    // Tercet keeps its own copy of the list, so the server's advice on caching is of no use.
    Object.assign(result, { tools, nextCursor: result.nextCursor || undefined, ttlMs: 0, cacheScope: 'private' });
  } else if ('content' in result || 'structuredContent' in result) {
    Object.assign(result, {
      content: [result.content ?? []].flat().map(usableBlock),
      // Always in an object, since the older revision allows nothing else here.
      structuredContent: result.structuredContent == null ? undefined : { value: result.structuredContent },
      isError: Boolean(result.isError),
    });
  }
  return { ...message, result };
}

/** Only the fields that Tercet reads, so that a fault in any other costs nothing. */
function usableTool(item: unknown, warn: Warn): Fields | undefined {
  const { name, title, description, inputSchema } = isJsonObject(item) ? item : ({} as Fields);
  const schema = Array.isArray(inputSchema) && inputSchema.length === 0 ? {} : (inputSchema ?? {});
  const tool = {
    name,
    description: [description, title].find((text) => typeof text === 'string' && text.trim()),
    inputSchema: isJsonObject(schema) ? objectSchema(schema) : schema,
  };
  if (name && isSpecType.Tool(tool)) return tool;
  warn(
    name && typeof name === 'string'
      ? `its tool "${beginningOf(name, 200)}" is left out: inputSchema must be the JSON Schema of an object`
      : 'a tool with no name is left out',
  );
  return undefined;
}

/** The official client knows these three keywords in one dialect only. Servers write `{}` for a tool with no arguments. */
function objectSchema({ type, properties = null, required = null, ...schema }: Fields): Fields {
  const checked = toDraft2020({ type, properties, required });
  const mayBeObject = checked.type === undefined || typesOf(checked).includes('object');
  return { ...schema, ...checked, ...(mayBeObject && { type: 'object' }) };
}

function usableBlock(block: unknown): unknown {
  const { annotations: _annotations, _meta, ...fields } = isJsonObject(block) ? block : { type: 'text', text: block };
  return isSpecType.ContentBlock(fields) ? fields : { type: 'text', text: '[unreadable content left out]' };
}
