import { unescape } from 'node:querystring';
import { beginningOf } from '../text/storable.js';
import { toDraft2020 } from './dialects.js';
import { DEFS, isJsonObject, mapSubschemas, type SchemaNode, type Subschema } from './json-schema.js';
import { keywordFault } from './keyword-faults.js';

const NAMING = ['$id', 'id', '$anchor', '$dynamicAnchor'];
/** Of no more use once the references are resolved. `$async` would make Ajv answer with a promise, which reads as yes. */
const SPENT = [...NAMING, '$schema', '$defs', 'definitions', '$recursiveAnchor', '$vocabulary', '$comment', '$async'];

export interface NormalizedSchema {
  schema: SchemaNode;
  /** Each names a field that could not be read, and which `schema` therefore lacks. */
  faults: string[];
}

/** A JSON Schema of any dialect as draft 2020-12, with all that it refers to in its own `$defs`. */
export function normalizeSchema(source: Record<string, unknown>): NormalizedSchema {
  const root = JSON.parse(JSON.stringify(source)) as Record<string, unknown>;
  const named = namedSchemas(root);
  const faults: string[] = [];
  const targets = new Map<unknown, { name: string; path: string }>();
  const names = new Set<string>();
  const visited = new Map<object, SchemaNode>();

  function refuse(path: string, must: string, value: unknown): true {
    faults.push(`${path} must ${must}, and is ${beginningOf(JSON.stringify(value), 80)}`);
    return true;
  }

  function visit(written: unknown, path: string): Subschema {
    if (typeof written === 'boolean') return written;
    if (Array.isArray(written) && written.length === 0) return {};
    if (!isJsonObject(written)) return refuse(path, 'be a schema, such as {"type":"string"}', written);
    const node = visited.get(written) ?? rewrite(written, path);
    visited.set(written, node);
    return node;
  }

  function rewrite(written: Record<string, unknown>, path: string): SchemaNode {
    const at = (keyword: string) => (path ? `${path}.${keyword}` : keyword);
    const { $dynamicRef, $recursiveRef, ...rest } = written;
    const late = $dynamicRef ?? $recursiveRef;
    const kept = Object.entries(toDraft2020(late ? { $ref: late, ...rest } : rest)).filter(([keyword, value]) => {
      if (SPENT.includes(keyword) || (keyword === 'description' && typeof value !== 'string')) return false;
      const must = keywordFault(keyword, value);
      return !(must && refuse(at(keyword), must, value));
    });
    const { $ref, ...node } = mapSubschemas(Object.fromEntries(kept), (inner, step) => visit(inner, at(step)));
    if ($ref === undefined) return node;
    const target = resolve($ref, root, named);
    if (target !== undefined && !leadsNowhere(target, root, named)) return { $ref: define(target, $ref), ...node };
    refuse(at('$ref'), 'point to a schema within this one', $ref);
    return node;
  }

  /** Rewriting a keyword moves what is under it, so a pointer into the source cannot be kept as it is. */
  function define(target: unknown, ref: string): string {
    let known = targets.get(target);
    if (!known) {
      const last = /[A-Za-z][\w-]{0,60}$/.exec(ref)?.[0] ?? 'schema';
      known = { name: names.has(last) ? `${last}.${targets.size}` : last, path: ref.replace(/^#\/?/, '') };
      names.add(known.name);
      targets.set(target, known);
    }
    return DEFS + known.name;
  }

  const schema = rewrite(root, '');
  const defs: [string, Subschema][] = [];
  // The map grows while it is walked.
  for (const [target, { name, path }] of targets) defs.push([name, visit(target, path.replaceAll('/', '.'))]);
  return {
    schema: defs.length > 0 ? { ...schema, $defs: Object.fromEntries(defs) } : schema,
    faults: [...new Set(faults)],
  };
}

/** What an `$id` or an anchor stands for. The outermost of two with one name has it. */
function namedSchemas(root: unknown): Map<string, unknown> {
  const named = new Map<string, unknown>();
  const queue = [root];
  for (const value of queue) {
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, member] of Object.entries(value)) {
      if (!NAMING.includes(key) || typeof member !== 'string') queue.push(member);
      else if (!named.has(member.replace('#', ''))) named.set(member.replace('#', ''), value);
    }
  }
  return named;
}

function resolve(ref: string, root: unknown, named: Map<string, unknown>): unknown {
  const [base = '', fragment = ''] = ref.split('#');
  if (fragment && !fragment.startsWith('/')) return named.get(fragment);
  return fragment
    .split('/')
    .slice(1)
    .map((step) => unescape(step).replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce(memberOf, base ? named.get(base) : root);
}

function memberOf(value: unknown, key: string): unknown {
  const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
  return has ? (value as Record<string, unknown>)[key] : undefined;
}

/** Whether one reference only ever leads to another. */
function leadsNowhere(target: unknown, root: unknown, named: Map<string, unknown>, hopsLeft = 20): boolean {
  if (!isJsonObject(target) || typeof target.$ref !== 'string') return false;
  return hopsLeft === 0 || leadsNowhere(resolve(target.$ref, root, named), root, named, hopsLeft - 1);
}
