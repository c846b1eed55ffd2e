import { runInNewContext } from 'node:vm';
import { flattenSchema, isJsonObject, mapSubschemas, type SchemaNode } from '../platform/json-schema/index.js';
import type { JsonSchema } from './tool-definition.js';
import { type ParsedInput, ToolInput } from './tool-input.js';

const MOST_SUBSCHEMAS = 500;
const CHECK_MS = 1000;

/** What a run's answer must fit. Any user can send one, so its size and the time of a check are bounded. */
export class OutputSchema {
  private readonly input: ToolInput;

  /** Throws, with the reason, if it cannot be used. */
  constructor(source: unknown) {
    if (!isJsonObject(source)) throw new Error('it must be a JSON Schema of an object');
    this.input = new ToolInput(source);
    if (sizeOf(flattenSchema(this.input.schema)) > MOST_SUBSCHEMAS) {
      throw new Error(`it may have ${MOST_SUBSCHEMAS} subschemas, with each $ref counted in full`);
    }
  }

  get schema(): JsonSchema {
    return this.input.schema;
  }

  /** Takes the path of a tool's arguments, repairs included. Nothing if the check took too long, as a `pattern` can make it. */
  async parse(value: unknown): Promise<ParsedInput | undefined> {
    // The validator is loaded first, since the time limit must not stop that halfway.
    await new ToolInput({ type: 'object' }).parse({});
    try {
      const parse = () => this.input.parse(value);
      return await (runInNewContext('parse()', { parse }, { timeout: CHECK_MS }) as ReturnType<typeof parse>);
    } catch {
      return undefined;
    }
  }
}

function sizeOf(schema: SchemaNode): number {
  let size = 1;
  mapSubschemas(schema, (inner) => {
    size += typeof inner === 'boolean' ? 1 : sizeOf(inner);
    return inner;
  });
  return size;
}
