import { describe, expect, it } from '@jest/globals';
import { isSpecType } from '@modelcontextprotocol/client';
import fc from 'fast-check';
import { ToolInput } from '../../tool-input.js';
import { readResult } from '../mcp-result.js';
import { readMessage } from './read-message.js';

const read = (result: string, warn = () => {}) =>
  readMessage(`{"jsonrpc":"2.0","id":1,"result":${result}}`, warn).result;
const check = (property: fc.IProperty<unknown>) => fc.assert(property, { seed: 1, numRuns: 300 });
const inputOf = (schema: string) =>
  new ToolInput(read(`{"tools":[{"name":"a","inputSchema":${schema}}]}`).tools[0].inputSchema);
const someOf = (fields) => fc.record(fields, { requiredKeys: [] });

describe("a server's message", () => {
  it('keeps a good tool among any others, and accounts for each of those', () => {
    const good = { name: 'good', description: 'Good.', inputSchema: { type: 'object' } };
    const schema = fc.oneof(fc.jsonValue(), someOf({ properties: fc.jsonValue(), required: fc.jsonValue() }));
    const tool = someOf({ name: fc.string(), description: fc.jsonValue(), inputSchema: schema, icons: fc.jsonValue() });
    check(
      fc.property(fc.array(fc.oneof(fc.jsonValue(), tool)), (others) => {
        let warnings = 0;
        const result = read(JSON.stringify({ tools: [...others, good] }), () => warnings++);

        expect([isSpecType.ListToolsResult(result), result.tools.at(-1)]).toEqual([true, good]);
        expect(result.tools.length + warnings).toBe(others.length + 1);
      }),
    );
  });

  it('is a result that the client accepts and that keeps its structure, whatever its content', () => {
    const type = fc.constantFrom('text', 'image', 'audio', 'resource', 'resource_link');
    const block = someOf({ type, text: fc.jsonValue(), data: fc.base64String(), mimeType: fc.string() });
    check(
      fc.property(fc.array(fc.oneof(fc.jsonValue(), block)), fc.array(fc.integer()), (content, structuredContent) => {
        const result = read(JSON.stringify({ content, structuredContent }));

        expect(isSpecType.CallToolResult(result)).toBe(true);
        expect(readResult(result).data.result).toEqual(structuredContent);
      }),
    );
  });

  it('keeps a large limit in a schema a number', () => {
    expect(inputOf('{"properties":{"n":{"maximum":9223372036854775807}}}').schema.properties.n.maximum).toBe(2 ** 63);
  });

  it('never has a long id in a schema filled in or accepted as another number', async () => {
    const field = (rule: string) => inputOf(`{"properties":{"id":{"type":"integer",${rule}}}}`);

    expect((await field('"default":1234567890123456789').parse({})).args).toEqual({});
    for (const rule of ['"const":1234567890123456789', '"enum":[1234567890123456789]']) {
      expect((await field(rule).parse({ id: 1234567890123456800 })).problem).toContain('1234567890123456789');
    }
  });

  it.each([
    '[]',
    '{"type":"object","properties":[]}',
    '{"type":"dict"}',
    '{"type":"OBJECT"}',
    '{"type":["object","null"]}',
    '{"type":"object","required":true}',
    '{"type":null,"properties":{"a":[],"b":true},"required":null}',
  ])('keeps a tool whose schema is %s', async (schema) => {
    expect((await inputOf(schema).parse({})).ok).toBe(true);
  });

  it('gives an image once if the structure repeats it', () => {
    const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' };

    const { data, images } = readResult(read(JSON.stringify({ content: [image], structuredContent: { image } })));

    expect([data.result.image.data, images]).toEqual(['[image 1]', ['AAAA']]);
  });
});
