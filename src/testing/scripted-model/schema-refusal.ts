type Node = Record<string, unknown>;

const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

/** The fields of Gemini's `Schema`, whose parser refuses any other, each with the type that it is for. */
const KEYWORDS = new Map<string, string | undefined>([
  ...['type', 'title', 'description', 'nullable', 'default', 'example', 'anyOf', 'format', 'minimum', 'maximum'].map(
    (keyword) => [keyword, undefined] as const,
  ),
  ...['properties', 'required', 'minProperties', 'maxProperties'].map((keyword) => [keyword, 'object'] as const),
  ...['items', 'minItems', 'maxItems'].map((keyword) => [keyword, 'array'] as const),
  ...['enum', 'pattern', 'minLength', 'maxLength'].map((keyword) => [keyword, 'string'] as const),
]);

/** What one of the real providers would say of a function's parameters, if it would refuse the request for them. */
export function faultInSchema(parameters: unknown, api?: string): string | undefined {
  if (parameters === undefined) return undefined;
  if (!isNode(parameters) || parameters.type !== 'object') return 'it must have type "object".';
  const combined = ['oneOf', 'anyOf', 'allOf', 'enum', 'not'].find((keyword) => keyword in parameters);
  if (combined) return `it must not have "${combined}" at the top level.`;
  if (!isNode(parameters.properties)) return 'object schema missing properties.';
  const odd = Object.keys(parameters.properties).find((name) => !/^[\w.-]{1,64}$/.test(name));
  if (api === 'anthropic' && odd !== undefined) return `the property key "${odd}" should match ^[a-zA-Z0-9_.-]{1,64}$.`;
  return faultAt('parameters', parameters);
}

function faultAt(path: string, node: unknown): string | undefined {
  // Ollama reads a property into a struct, which `true` or a tuple's list does not fit.
  if (!isNode(node)) return `at ${path}, a schema must be an object.`;
  const fault = ownFault(node);
  if (fault) return `at ${path}, ${fault}.`;
  const inner = [
    ...Object.entries(node.properties ?? {}).map(([name, each]) => [`properties.${name}`, each] as const),
    ...Object.entries(node.anyOf ?? []).map(([index, each]) => [`anyOf.${index}`, each] as const),
    ...('items' in node ? [['items', node.items] as const] : []),
  ];
  return inner.map(([step, each]) => faultAt(`${path}.${step}`, each)).find(Boolean);
}

function ownFault(node: Node): string | undefined {
  const { type, properties = {}, required = [], enum: values = [], pattern = '', format, description = '' } = node;
  if (type !== undefined && !TYPES.includes(type)) return `${JSON.stringify(type)} is not one type`;
  for (const keyword of Object.keys(node)) {
    if (!KEYWORDS.has(keyword)) return `unknown name "${keyword}"`;
    const only = KEYWORDS.get(keyword);
    if (only && only !== type) return `"${keyword}" is only allowed for the type ${only}`;
  }
  if (type === 'array' && !('items' in node)) return 'array schema missing items';
  if (typeof description !== 'string') return '"description" must be a string';
  if (!isNode(properties)) return '"properties" must be an object';
  if (!Array.isArray(required) || !required.every((name: string) => Object.hasOwn(properties, name))) {
    return '"required" must list properties that are defined';
  }
  if (!Array.isArray(values) || values.some((value) => typeof value !== 'string' || !value)) {
    return '"enum" must list strings that are not empty';
  }
  if (type === 'string' && format !== undefined && format !== 'date-time') return 'only "date-time" is a string format';
  return /\\p\{|\(\?<[^=!]/.test(String(pattern)) ? `${JSON.stringify(pattern)} is not a 'regex'` : undefined;
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
