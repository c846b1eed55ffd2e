import { mapSubschemas, type SchemaNode, type Subschema } from '../platform/json-schema/index.js';
import { providerSchema } from './provider-schema.js';

/** The strict modes refuse these. The prompt has the whole schema, and the reply is checked against that. */
const BOUNDS = /^(?:minimum|maximum|minLength|maxLength|minItems|maxItems|pattern|default)$/;

export interface OutputFormat {
  schema: Record<string, unknown>;
  /** Each value has a type, and each object names all that it may hold. Anthropic takes nothing else. */
  isClosed: boolean;
  /** And each property is required, as OpenAI's strict mode demands. */
  strict: boolean;
}

export function outputFormat(source: Record<string, unknown>): OutputFormat {
  // The provider's copy has lost these keywords, and closing such an object would forbid keys that are wanted.
  const hasMoreKeys = /"(?:additionalProperties":\{"|patternProperties")/.test(JSON.stringify(source));
  let [isClosed, requiresAll] = [!hasMoreKeys, true];
  const close = (node: Subschema): SchemaNode => {
    const kept: SchemaNode = Object.fromEntries(Object.entries(node).filter(([keyword]) => !BOUNDS.test(keyword)));
    const names = Object.keys(kept.properties ?? {});
    if (kept.type === 'object' ? names.length === 0 : !kept.type && !kept.anyOf) isClosed = false;
    if (names.some((name) => !kept.required?.includes(name))) requiresAll = false;
    return { ...mapSubschemas(kept, close), ...(names.length > 0 && !hasMoreKeys && { additionalProperties: false }) };
  };
  const schema = close(providerSchema(source));
  return { schema, isClosed, strict: isClosed && requiresAll };
}

/** As both of OpenAI's APIs take it. */
export function namedFormat(source: Record<string, unknown>): { name: string } & Omit<OutputFormat, 'isClosed'> {
  const { schema, strict } = outputFormat(source);
  return { name: 'output', schema, strict };
}
