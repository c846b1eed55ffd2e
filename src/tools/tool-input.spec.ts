import { randomUUID } from 'node:crypto';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { schemaAndArguments } from '../../test/support/schemas.js';
import { parseArguments } from '../llm/parse-arguments.js';
import { portableName } from '../platform/json-schema/index.js';
import { clientToolInput } from './client-tool-input.js';
import { ToolInput } from './tool-input.js';

const ID = '1234567890123456789';
const STRING = { type: 'string' };
const INTEGER = { type: 'integer' };
const OWNER = { type: ['string', 'null'] };

const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

/** As a model's text arrives. */
const parse = (schema, sent) =>
  new ToolInput(schema).parse(parseArguments(typeof sent === 'string' ? sent : JSON.stringify(sent)).args);

const parseField = (field, sent) => parse(object({ x: field }), `{"x": ${sent}}`);

describe('a field in another dialect', () => {
  it.each([
    [{ type: 'number', multipleOf: 0.01 }, 19.99, 19.999],
    [{ type: 'number', multipleOf: 1e-8 }, 1234.00000007, 1e-9],
    [{ ...STRING, pattern: '^sku\\:\\d+$' }, 'sku:1', 'sku1'],
    [{ ...STRING, pattern: '^[\\w-.]+\\@\\p{L}+$' }, 'a-b@é', 'a@p{L}'],
    [{ ...STRING, pattern: '(?i)\\A(?P<code>[[:alpha:]]{2})\\Z' }, 'De', 'Dex'],
    [{ ...STRING, pattern: '^{name}]$' }, '{name}]', 'name'],
    [{ type: 'array', items: [STRING, { type: 'boolean' }], additionalItems: false }, ['a', true], ['a', true, 1]],
    [{ nullable: true, enum: ['a'] }, null, 'b'],
    [{ nullable: true, allOf: [INTEGER] }, null, 'b'],
    [{ 'x-nullable': true, ...INTEGER }, null, 'b'],
    [{ type: 'number', minimum: 0, exclusiveMinimum: true, maximum: '5', exclusiveMaximum: false }, 5, 0],
    [object({ a: { ...STRING, required: true } }), { a: '' }, {}],
    [object({}, { dependencies: { a: ['b'] } }), { a: 1, b: 1 }, { a: 1 }],
    [{ type: 'dict', properties: { a: { type: 'FLOAT' }, b: { type: 'any' } } }, { a: 1.5, b: [] }, { a: 'b' }],
    [{ type: 'object', properties: [], required: null, description: null, id: 'x', $async: true }, {}, 1],
    [{ type: 'array', items: STRING, enum: ['a', 'b'] }, ['b'], ['c']],
    [{ type: 'array', items: [INTEGER, { $ref: '#/properties/x/items/0' }] }, [1, 2], [1, 'b']],
    [{ $id: 'Node', ...object({ next: { $ref: 'Node' } }) }, { next: { next: {} } }, { next: { next: 1 } }],
    [object({ constructor: STRING }), {}, { constructor: [] }],
  ])('%j takes %j and refuses %j', async (field, right, wrong) => {
    expect(await parseField(field, JSON.stringify(right))).toEqual({
      ok: true,
      args: { x: right },
      input: { x: right },
    });
    expect(await parseField(field, JSON.stringify(wrong))).toEqual({ ok: false, problem: expect.stringMatching(/^x/) });
  });
});

describe('a schema that cannot be used', () => {
  it.each([
    [object({ to: { type: 'text' } }), 'properties.to.type must be one of'],
    [object({ to: { pattern: '(' } }), 'properties.to.pattern must be a regular expression'],
    [object({ to: { pattern: '\\h\\:' } }), 'properties.to.pattern must be a regular expression'],
    [object({ to: { $ref: 'https://example.com/to.json' } }), 'properties.to.$ref must point'],
    [object({ to: { $ref: '#/properties/to' } }), 'properties.to.$ref must point'],
    [object({ to: { items: 'string' } }), 'properties.to.items must be a schema'],
    [z.object({ when: z.date() }), 'properties.when is a date, which JSON cannot hold; use z.coerce.date()'],
    [z.union([z.string(), z.number()]), 'must describe an object'],
    [{ city: STRING }, 'must describe an object'],
  ])('%# names its field', (schema, words) => {
    expect(() => new ToolInput(schema)).toThrow(words);
  });
});

describe('arguments', () => {
  const ticket = object({ owner: OWNER, note: STRING });
  const zodTicket = z.object({ owner: z.string().nullish(), note: z.string().optional() });
  const either = object({ a: { ...INTEGER, default: 1 }, b: INTEGER }, { maxProperties: 1 });

  it.each([
    ['a default that its field refuses', object({ a: { ...STRING, default: null } }), {}, {}],
    [
      'a null default',
      object({ a: { ...OWNER, default: null }, b: { ...OWNER, default: null } }),
      { b: null },
      { a: null, b: null },
    ],
    [
      'a null default that is required',
      object({ a: { ...OWNER, default: null } }, { required: ['a'] }),
      {},
      { a: null },
    ],
    ['a refused default, copied', object({ a: { enum: ['x'], default: 'N/A' } }), { a: 'N/A' }, {}],
    ['a default of the wrong type', object({ a: { ...INTEGER, default: '10' } }), {}, { a: 10 }],
    ['a default that its neighbour rules out', either, { b: 2 }, { b: 2 }],
    ['a default that calls for itself', object({ a: { $ref: '#', default: {} } }), {}, {}],
    ['null for a default', object({ a: { ...INTEGER, default: 1 } }, { required: ['a'] }), { a: null }, { a: 1 }],
    ['a meant null beside another', ticket, { owner: null, note: null }, { owner: null }],
    ['the same for zod', zodTicket, { owner: null, note: null }, { owner: null }],
    [
      'nulls deep in a list',
      object({ a: { items: { $ref: '#/$defs/t' } } }, { $defs: { t: ticket } }),
      { a: [{ owner: null, note: null }] },
      { a: [{ owner: null }] },
    ],
    [
      'a null that one branch allows',
      { anyOf: [object({ owner: STRING, note: STRING }), ticket] },
      { owner: null, note: null },
      { owner: null },
    ],
    ['null for a field that does not exist', object({}, { additionalProperties: false }), { a: null }, {}],
    [
      'values in quotes, and out of them',
      object({ a: INTEGER, b: { type: 'boolean' }, c: { type: 'array', items: STRING }, d: { enum: ['True', 'no'] } }),
      { a: '7', b: 'False', c: `["90210", ${ID}]`, d: true },
      { a: 7, b: false, c: ['90210', ID], d: 'True' },
    ],
    ['arguments encoded twice', object({ a: INTEGER }), JSON.stringify('{"a":1}'), { a: 1 }],
    ["a name from Anthropic's copy", object({ $top: INTEGER }), { [portableName('$top')]: 1 }, { $top: 1 }],
    ['what z.coerce would misread', z.object({ a: z.coerce.boolean() }), { a: 'false' }, { a: false }],
    [
      'what zod trims, fills and ignores',
      z.object({ a: z.string().trim(), b: z.int().default(1) }),
      { a: ' x ', c: 1 },
      { a: 'x', b: 1 },
    ],
    [
      'a null that only a later branch declares',
      z.union([z.object({ a: z.string() }), z.object({ a: z.string(), owner: z.string().nullable() })]),
      { a: 'x', owner: null, other: 1 },
      { a: 'x', owner: null },
    ],
    [
      'keys of two unrelated branches',
      z.union([z.object({ id: z.int() }), z.object({ a: z.int(), b: z.int() })]),
      { id: 1, a: 2, b: 3 },
      { id: 1 },
    ],
    [
      'a union at the top',
      z.discriminatedUnion('kind', [z.object({ kind: z.literal('a') }), zodTicket.extend({ kind: z.literal('b') })]),
      { kind: 'b', owner: null, note: null },
      { kind: 'b', owner: null },
    ],
  ])('with %s are made canonical', async (_, schema, sent, canonical) => {
    const expected = { ok: true, args: canonical, input: canonical };

    expect(await parse(schema, sent)).toEqual(expected);
    expect(await parse(schema, canonical)).toEqual(expected);
  });

  it.each([
    [object({ a: { items: object({ n: { minimum: 1 } }) } }), { a: [{ n: 0 }] }, 'a.0.n: must be >= 1'],
    [object({ a: { items: STRING } }), { a: ['x', null] }, 'a.1: must be string'],
    [object({ a: { additionalProperties: STRING } }), { a: { label: null } }, 'a.label: must be string'],
    [object({ a: STRING }), { a: 7 }, 'a: must be string'],
    [object({ a: INTEGER }), { a: '' }, 'a: must be integer'],
    [object({ a: STRING }, { required: ['a'] }), { a: null }, "must have required property 'a'"],
    [z.object({ a: z.coerce.date() }), { a: null }, 'a: '],
    [z.union([z.object({ a: z.int(), b: z.int() }), z.object({ c: z.email() }).refine(() => true)]), {}, 'c: '],
  ])('%# that have no one reading go back with the path and the rule', async (schema, sent, words) => {
    expect(await parse(schema, sent)).toEqual({ ok: false, problem: expect.stringContaining(words) });
  });

  it('stay JSON where zod makes something else of them', async () => {
    const schema = z.object({
      when: z.coerce.date(),
      id: z.coerce.bigint(),
      since: z.preprocess((day) => new Date(day), z.date()).optional(),
    });
    const args = { when: '2027-01-15T00:00:00.000Z', id: ID };

    for (const sent of [`{"when": "2027-01-15", "id": ${ID}, "since": null}`, args]) {
      expect(await parse(schema, sent)).toMatchObject({ args, input: { when: new Date(args.when), id: BigInt(ID) } });
    }
  });

  it('are transformed once, and get a new default from a function each time', async () => {
    const input = new ToolInput(
      z.object({ path: z.string().transform((path) => `/${path}`), key: z.string().default(randomUUID) }),
    );
    const first = await input.parse({ path: 'a' });
    const second = await input.parse(first.args);

    expect([first.args, second.args, second.input.path]).toEqual([{ path: 'a' }, { path: 'a' }, '/a']);
    expect(second.input.key).not.toBe(first.input.key);
  });
});

describe('z.coerce', () => {
  const { boolean, number, bigint, string, date } = z.coerce;
  const tree = z.object({
    n: number(),
    get kids() {
      return z.array(tree).optional();
    },
  });
  const chain = z.lazy(() => z.object({ n: number(), next: chain.optional() }));

  it.each([
    [boolean(), 'no', 'x: must be true or false'],
    [number().optional(), '', 'x: must be a number'],
    [number().transform((n) => n + 1), [], 'x: must be a number'],
    [z.array(number()), [1, null], 'x.1: must be a number'],
    [z.record(z.string(), date()), { a: null }, 'x.a: must be a date'],
    [z.tuple([bigint()]), [' '], 'x.0: must be a whole number'],
    [z.array(string()), [null], 'x.0: must be a string'],
    [date(), '2027-02-30', 'x: must be a date that exists'],
    [date(), 'April 31, 2027 10:00', 'x: must be a date that exists'],
    [date(), 'room 5', 'x: must be a date'],
    [date(), 2027, 'x: must be a date'],
    [tree, { n: 1, kids: [{ n: '' }] }, 'x.kids.0.n: must be a number'],
    [chain, { n: 1, next: { n: true } }, 'x.next.n: must be a number'],
  ])('%# sends a slip back', async (x, sent, words) => {
    expect((await parse(z.object({ x }), { x: sent })).problem).toContain(words);
  });

  it.each([
    [boolean(), 0, false],
    [boolean(), 'yes', true],
    [boolean().default(true), undefined, true],
    [number(), ' 007 ', 7],
    [number().optional(), null, undefined],
    [number().nullable(), null, null],
    [z.union([number(), z.literal('')]), '', ''],
    [string(), 7, '7'],
    [date(), '2027-01-31T23:30:30-08:00', new Date('2027-02-01T07:30:30Z')],
    [date(), '2028-02-29', new Date('2028-02-29')],
    [date(), 1_800_000_000_000, new Date(1_800_000_000_000)],
    [z.preprocess((word) => word === 'ja', boolean()), 'nein', false],
    [tree, { n: '1', kids: [{ n: '2' }] }, { n: 1, kids: [{ n: 2 }] }],
  ])('%# takes what has one reading', async (x, sent, meant) => {
    expect((await parse(z.object({ x }), { x: sent })).input).toEqual({ x: meant });
  });
});

describe('a long id', () => {
  it.each([`0${ID}`, ` +${ID}`, `${ID}.`, '0x112210F47DE98115'])('is not rounded when written as %j', async (id) => {
    for (const x of [z.coerce.number(), z.coerce.number().transform(String), z.string().transform(Number)]) {
      expect((await parse(z.object({ x }), { x: id })).problem).toContain('has more digits');
    }
  });

  it.each([STRING, { type: ['integer', 'string'] }, {}])('reaches %j with all its digits', async (field) => {
    expect((await parseField(field, ID)).input).toEqual({ x: ID });
  });

  it.each(['1234567890123456800', '1000000000000000000000000'])(
    '%s, which a double writes back, is exact too',
    async (id) => {
      expect((await parseField(STRING, id)).input).toEqual({ x: id });
      expect((await parse(z.object({ x: z.coerce.bigint() }), `{"x": ${id}}`)).input).toEqual({ x: BigInt(id) });
    },
  );

  it.each([
    object({ x: INTEGER }),
    object({ x: { anyOf: [{ type: 'number' }, { type: 'null' }] } }),
    z.object({ x: z.number() }),
    z.object({ x: z.coerce.number() }),
    z.object({ x: z.string().transform(Number) }),
  ])('%# is refused where it could only be a number', async (schema) => {
    for (const sent of [ID, `"${ID}"`]) {
      expect((await parse(schema, `{"x": ${sent}}`)).problem).toContain(`x: ${ID} has more digits`);
    }
  });
});

describe("a client's schema", () => {
  it('is not checked if it is very large', async () => {
    const input = clientToolInput(object({ a: { anyOf: Array(301).fill(false).concat(INTEGER) }, b: INTEGER }));

    expect((await input.parse({ b: 'many' })).ok).toBe(true);
  });

  it('is checked without its patterns and defaults, and in spite of its faults', async () => {
    const input = clientToolInput(
      object({ a: { ...STRING, pattern: '^x$' }, b: { type: 'text', default: 1 }, c: INTEGER }),
    );

    expect((await input.parse({ a: 'y', c: null })).args).toEqual({ a: 'y' });
    expect((await input.parse({ c: 'many' })).problem).toBe('c: must be integer');
  });
});

describe('for any schema', () => {
  const check = (arbitrary, predicate) => fc.assert(fc.asyncProperty(arbitrary, predicate), { seed: 16, numRuns: 60 });

  it('valid arguments reach the tool unchanged', () =>
    check(schemaAndArguments(), async ({ schema, value }) => {
      expect(await parse(schema, value)).toEqual({ ok: true, args: value, input: value });
      expect((await clientToolInput(schema).parse(value)).args).toEqual(value);
    }));

  it('canonical arguments keep all that was sent, and are their own canonical form', () =>
    check(schemaAndArguments({ defaults: true }), async ({ schema, value }) => {
      const input = new ToolInput(schema);
      const parsed = await input.parse(value);

      expect(parsed.args).toMatchObject(value);
      expect(await input.parse(parsed.args)).toEqual(parsed);
    }));

  it('whatever is repaired needs no second repair', () =>
    check(
      fc.tuple(schemaAndArguments({ defaults: true }), fc.infiniteStream(fc.nat(5))),
      async ([{ schema, value }, dice]) => {
        const slip = (key, member) =>
          key ? [null, JSON.stringify(member), member][Math.min(dice.next().value, 2)] : member;
        const input = new ToolInput(schema);
        const parsed = await input.parse(JSON.parse(JSON.stringify(value, slip)));
        fc.pre(parsed.ok);

        expect(await input.parse(parsed.args)).toEqual(parsed);
      },
    ));
});

it("refuses another library's schema, which would pass for a JSON Schema that takes anything", () => {
  const ofValibot = { type: 'object', entries: {}, '~standard': { vendor: 'valibot' } };

  expect(() => new ToolInput(ofValibot)).toThrow('only zod 4 and JSON Schema');
});

it('finds a field that no JSON can fill beside one whose name it begins with', () => {
  expect(() => new ToolInput(z.object({ start: z.preprocess(String, z.string()), startDate: z.date() }))).toThrow(
    'startDate',
  );
});
