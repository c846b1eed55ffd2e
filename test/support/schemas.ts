import fc from 'fast-check';

/** A generated JSON Schema, and values that are valid for it by construction. */
export interface Described {
  schema: Record<string, unknown> | boolean;
  values: fc.Arbitrary<unknown>;
}

const names = fc.constantFrom('a', 'id', 'type', 'items', 'default', 'required', '$ref', 'constructor', '名前', 'a/b');
// Postgres stores no U+0000, and JSON has no negative zero.
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom('a', '1', ' ', '"', '\\', 'é', '字', '😀'), maxLength: 5 }),
  fc.constantFrom('', '7', 'true', 'null', '[1]', '{}', '1234567890123456789'),
);
const numbers = fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number || 0);
const anything = fc.oneof(text, fc.integer(), fc.constantFrom(null, true, [null], { a: null }));

const leaves: Described[] = [
  { schema: { type: 'string' }, values: text },
  { schema: { type: 'integer' }, values: fc.maxSafeInteger() },
  { schema: { type: 'number' }, values: numbers },
  { schema: { type: 'boolean' }, values: fc.boolean() },
  { schema: { type: 'null' }, values: fc.constant(null) },
  { schema: true, values: anything },
  { schema: {}, values: anything },
  { schema: { type: 'array' }, values: fc.array(anything, { maxLength: 2 }) },
  { schema: { type: ['string', 'integer', 'null'] }, values: fc.oneof(text, fc.integer(), fc.constant(null)) },
  { schema: { enum: ['', 'a', 1, null] }, values: fc.constantFrom('', 'a', 1, null) },
  { schema: { const: 'x' }, values: fc.constant('x') },
  { schema: { type: 'number', multipleOf: 0.01 }, values: fc.integer().map((cents) => cents / 100) },
  { schema: { type: 'integer', minimum: 0, exclusiveMinimum: true }, values: fc.integer({ min: 1 }) },
  { schema: { type: 'string', pattern: '^sku\\:\\d+$' }, values: fc.nat().map((number) => `sku:${number}`) },
  { schema: { type: 'string', format: 'date' }, values: fc.constant('2027-01-15') },
  { schema: { type: 'string', default: null }, values: text },
  { schema: { $ref: '#/definitions/tree' }, values: fc.constantFrom({}, { children: [{ children: [] }, {}] }) },
];

const tree = { type: 'object', properties: { children: { type: 'array', items: { $ref: '#/definitions/tree' } } } };

const asNode = ({ schema }: Described) => (typeof schema === 'boolean' ? {} : schema);

function objectOf(inner: fc.Arbitrary<Described>, defaults: boolean): fc.Arbitrary<Described> {
  const field = fc.record({ name: names, of: inner, required: fc.boolean(), seed: fc.option(fc.nat()) });
  const fields = fc.uniqueArray(field, { selector: ({ name }) => name, maxLength: 4 });
  return fc.tuple(fields, fc.boolean()).map(([all, closed]) => {
    const required = all.filter((each) => each.required).map(({ name }) => name);
    const schemaOf = ({ of, seed }: (typeof all)[number]) =>
      defaults && seed !== null ? { ...asNode(of), default: fc.sample(of.values, { seed, numRuns: 1 })[0] } : of.schema;
    return {
      schema: {
        type: 'object',
        properties: Object.fromEntries(all.map((each) => [each.name, schemaOf(each)])),
        required,
        ...(closed && { additionalProperties: false }),
      },
      values: fc.record(Object.fromEntries(all.map(({ name, of }) => [name, of.values])), { requiredKeys: required }),
    };
  });
}

function described(depth: number, defaults: boolean): fc.Arbitrary<Described> {
  if (depth === 0) return fc.constantFrom(...leaves);
  const inner = described(depth - 1, defaults);
  const pair = fc.tuple(inner, inner);
  return fc.oneof(
    fc.constantFrom(...leaves),
    objectOf(inner, defaults),
    inner.map(({ schema, values }) => ({
      schema: { type: 'array', items: schema },
      values: fc.array(values, { maxLength: 3 }),
    })),
    inner.map(({ schema, values }) => ({
      schema: { type: 'object', additionalProperties: schema },
      values: fc.dictionary(names, values, { maxKeys: 2 }),
    })),
    inner.map(({ schema, values }) => ({ schema: { allOf: [schema], nullable: true }, values: fc.option(values) })),
    pair.map(([a, b]) => ({ schema: { anyOf: [a.schema, b.schema] }, values: fc.oneof(a.values, b.values) })),
    fc.tuple(pair, fc.constantFrom('items', 'prefixItems')).map(([[a, b], keyword]) => ({
      schema: { type: 'array', [keyword]: [a.schema, b.schema] },
      values: fc.tuple(a.values, b.values),
    })),
  );
}

/** A tool's schema in a mix of dialects, with arguments that are valid for it. */
export function schemaAndArguments({ defaults = false } = {}) {
  const object = objectOf(described(3, defaults), defaults);
  const union = fc.tuple(object, object).map(([a, b]) => ({
    schema: { anyOf: [a.schema, b.schema] },
    values: fc.oneof(a.values, b.values),
  }));
  return fc.oneof(object, object, union).chain((top: Described) =>
    top.values.map((value) => ({
      schema: { ...asNode(top), definitions: { tree } },
      value: JSON.parse(JSON.stringify(value)) as Record<string, unknown>,
    })),
  );
}
