import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { schemaAndArguments } from '../../test/support/schemas.js';
import { faultInSchema } from '../testing/scripted-model/schema-refusal.js';
import { ToolInput } from '../tools/tool-input.js';
import { providerSchema } from './provider-schema.js';

const STRING = { type: 'string' };
const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

describe("a provider's copy of a schema", () => {
  it.each([
    [{ type: 'array' }, { type: 'array', items: {} }],
    [true, {}],
    [
      { type: 'array', items: [STRING, { type: 'integer' }], additionalItems: false },
      {
        type: 'array',
        items: { anyOf: [STRING, { type: 'integer' }] },
        maxItems: 2,
        description: '(order: ["string","integer"])',
      },
    ],
    [{ type: ['string', 'null'] }, { anyOf: [STRING, { type: 'null' }] }],
    [{ anyOf: [STRING, { type: 'null' }], default: null, title: 'X', $comment: '' }, STRING],
    [{ oneOf: [{ const: 'a' }, { const: 'b' }] }, { type: 'string', enum: ['a', 'b'] }],
    [{ enum: [1, 2] }, { type: 'number', description: '(enum: [1,2])' }],
    [
      { type: 'number', description: 'Price.', exclusiveMinimum: 0, maximum: 9 },
      { type: 'number', description: 'Price. (exclusiveMinimum: 0)', maximum: 9 },
    ],
    [
      { ...STRING, pattern: '^\\p{L}$' },
      { ...STRING, description: '(pattern: ^\\p{L}$)' },
    ],
    [{ type: 'object', required: ['a'] }, object({ a: {} }, { required: ['a'] })],
    [{ allOf: [object({ a: STRING }), object({ b: STRING })] }, object({ a: STRING, b: STRING })],
    [
      object({ next: { $ref: '#/properties/x' } }),
      object({ next: object({ next: { type: 'object', description: expect.stringContaining('nested') } }) }),
    ],
    [{ type: 'text', $ref: '#/nowhere', minLength: -1, description: 'Kept.' }, { description: 'Kept.' }],
  ])('has for %j, which is refused, %j', (field, copy) => {
    expect(faultInSchema(object({ x: field }))).toBeDefined();
    expect(providerSchema(object({ x: field }))).toEqual(object({ x: copy }));
  });

  it('is the schema itself where all providers take that', () => {
    const tags = { type: 'array', items: { ...STRING, enum: ['a'] }, minItems: 1, description: 'Tags.' };
    const plain = object(
      { tags, $schema: { ...STRING, pattern: '^[a-z]\\d+$', default: 'a1' } },
      { required: ['tags'] },
    );

    expect(providerSchema(plain)).toEqual(plain);
  });

  it("leaves out zod's padding", () => {
    const schema = z.toJSONSchema(z.strictObject({ n: z.int(), to: z.email() }).partial());

    expect(providerSchema(schema)).toEqual(
      object({ n: { type: 'integer' }, to: { ...STRING, description: '(format: email)' } }),
    );
  });

  it('makes one object of a union at the top, and says which fields go together', () => {
    const union = z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('mail'), to: z.string(), cc: z.string().optional() }),
      z.object({ kind: z.literal('sms'), phone: z.string() }),
    ]);

    expect(providerSchema(new ToolInput(union).schema)).toEqual(
      object(
        { kind: { ...STRING, enum: ['mail', 'sms'] }, to: STRING, cc: STRING, phone: STRING },
        { required: ['kind'], description: 'Give one of: {kind: "mail", to, cc?} | {kind: "sms", phone}' },
      ),
    );
  });

  it('stays small where each definition doubles the one before', () => {
    const twice = (level) => object({ a: { $ref: `#/$defs/d${level}` }, b: { $ref: `#/$defs/d${level}` } });
    const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, level) => [`d${level}`, twice(level + 1)]));
    const copy = providerSchema({ ...twice(0), $defs });

    expect(JSON.stringify(copy).length).toBeLessThan(32_000);
    expect(copy.properties.b).toEqual(copy.properties.a);
  });

  it('is taken by every provider, and allows what the schema allows', () => {
    const property = fc.asyncProperty(schemaAndArguments(), async ({ schema, value }) => {
      for (const api of ['chat', 'anthropic']) expect(faultInSchema(providerSchema(schema, api), api)).toBeUndefined();
      expect((await new ToolInput(providerSchema(schema)).parse(value)).args).toEqual(value);
    });
    return fc.assert(property, { seed: 5, numRuns: 60 });
  });

  it('is taken whatever a client sends for a schema', () => {
    const keywords =
      'type properties items prefixItems anyOf allOf enum const required $ref nullable pattern description';
    const key = fc.constantFrom(
      ...keywords.split(' '),
      'additionalProperties',
      'then',
      'minItems',
      'default',
      'format',
    );
    const values = [fc.constantFrom('object', 'array', 'string', '#', '#/items', '', '(', true, false, null, 1)];
    const property = fc.property(fc.object({ key, values, maxDepth: 4 }), (junk) => {
      for (const schema of [junk, object({ x: junk })]) expect(faultInSchema(providerSchema(schema))).toBeUndefined();
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});
