import { createHash } from 'node:crypto';
import { flattenSchema } from './flatten-schema.js';
import type { SchemaNode, Subschema } from './json-schema.js';

/** The names at the top of a normalized schema, in whichever branch or definition they are. */
export function parameterNames(schema: SchemaNode): string[] {
  const namesIn = (node: Subschema): string[] =>
    typeof node === 'boolean' ? [] : [...Object.keys(node.properties ?? {}), ...(node.anyOf ?? []).flatMap(namesIn)];
  return [...new Set(namesIn(flattenSchema(schema)))];
}

/** Anthropic refuses a parameter called `$filter` or `ids[]`. Its copy has this name, which a call is translated back from. */
export function portableName(name: string): string {
  if (/^[\w.-]{1,64}$/.test(name)) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 6);
  return `${name.replace(/[^\w.-]+/g, '_').slice(0, 57)}_${hash}`;
}
