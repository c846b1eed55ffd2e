import { describe, expect, it } from '@jest/globals';
import { z } from 'zod';
import { DEFAULT_LIMITS } from '../platform/index.js';
import { card } from './card.js';
import { mcpFaults } from './mcp/mcp-config.js';
import { localName } from './mcp/mcp-names.js';
import { ToolFault } from './tool-error.js';
import { ToolRegistry } from './tool-registry.js';

const SEND = { name: 'send_email', description: 'Sends.', input: { type: 'object' }, effect: 'external', execute() {} };
const context = { signal: new AbortController().signal };

function registryOf(definitions, execution = ['*']) {
  const stages = { intent: { tools: [] }, execution: { tools: execution }, organization: { tools: [] } };
  const registry = new ToolRegistry({ stages, limits: { ...DEFAULT_LIMITS, toolResultBytes: 1000 } });
  for (const definition of definitions) registry.add(definition);
  registry.setRemote('crm__', []);
  registry.onApplicationBootstrap();
  return registry;
}
const toolWith = (fields) => registryOf([{ ...SEND, ...fields }]).find('send_email');

describe('the start', () => {
  it.each([
    [{ name: 'plan' }, 'function of Tercet itself'],
    [{ name: 'send email' }, 'name must be at most 64'],
    [{ effect: undefined }, 'effect must be "read" or "database" or "external"'],
    [{ aproval: 'never' }, 'Did you mean "approval"?'],
    [{ approval: false }, 'approval must be'],
    [{ execute: undefined }, 'execute must be a function'],
  ])('is stopped by a tool with %j', (fields, fault) => {
    expect(() => toolWith(fields)).toThrow(fault);
  });

  it.each([
    [z.string(), 'must describe an object'],
    [z.object({ when: z.date() }), 'when'],
    [{ type: 'object', properties: { to: { type: 'text' } } }, 'to'],
  ])('goes on without a tool whose schema cannot be used (%#)', (input, fault) => {
    const registry = registryOf([{ ...SEND, name: 'odd', input }, SEND], ['odd', 'send_email']);

    expect(registry.leftOut.get('odd')).toMatch(new RegExp(`"odd": input cannot be used: .*${fault}`));
    expect(registry.forStage('execution').map(({ name }) => name)).toEqual(['send_email']);
  });

  it('is stopped by two tools of one name, and by a misspelt name in a stage', () => {
    expect(() => registryOf([SEND, SEND])).toThrow('registered twice');
    expect(() => registryOf([SEND], ['send_mail'])).toThrow(
      'Stage "execution" lists the tool "send_mail", which is not registered. Did you mean "send_email"?',
    );
  });

  it('is not stopped by the name of a tool whose server has yet to connect', () => {
    const registry = registryOf([SEND], ['send_*', 'crm__find']);
    const names = () => registry.forStage('execution').map(({ name }) => name);
    expect(names()).toEqual(['send_email']);

    registry.setRemote('crm__', [
      { ...SEND, name: 'crm__find' },
      { ...SEND, name: 'crm__erase' },
    ]);
    expect(names()).toEqual(['crm__find', 'send_email']);
  });

  it('gives a caller their own tools, and the sign-in tool to a stage that lists any of its server', async () => {
    const registry = registryOf([SEND], ['crm__find']);
    const listOf = async (userId) => (await registry.toolsOf({ userId })).forStage('execution');
    expect(await listOf('alice')).toBe(await listOf('bob'));
    const { tools } = registry.build([{ ...SEND, name: 'crm__find' }]);
    const [tool] = registry.build([{ ...SEND, name: 'crm__sign_in' }]).tools.values();
    registry.addPerCaller('crm__', async ({ userId }) =>
      userId === 'alice' ? { tools } : { tools: new Map(), signIn: { tool } },
    );

    const namesOf = async (userId) =>
      (await registry.toolsOf({ userId })).forStage('execution').map(({ name }) => name);
    expect([await namesOf('alice'), await namesOf('bob')]).toEqual([['crm__find'], ['crm__sign_in']]);
    expect(registry.find('crm__find')).toBeUndefined();
  });

  it('names what is wrong with an MCP server', () => {
    expect(mcpFaults({ a: { url: 'ftp://x' }, b: { command: 'x', alow: [] } })).toEqual([
      'MCP server "a": url must be an http or https URL.',
      'MCP server "b": alow is not a known key. Did you mean "allow"?',
    ]);
    expect(mcpFaults({ c: { url: 'https://x', headers: () => ({}), oauth: { clientID: 'x' } } })).toEqual([
      expect.stringContaining('Did you mean "clientId"?'),
    ]);
  });
});

describe('a tool', () => {
  const zodInput = z.object({ to: z.email(), copies: z.int().default(1) });

  it.each([
    ['zod', zodInput],
    ['JSON Schema', z.toJSONSchema(zodInput, { io: 'input' })],
    ['draft 7', z.toJSONSchema(zodInput, { io: 'input', target: 'draft-7' })],
  ])('checks arguments with %s, and takes null for a field left out', async (_, input) => {
    const tool = toolWith({ input });

    expect(await tool.parse({ to: 'a@example.com', copies: null })).toEqual({
      ok: true,
      args: { to: 'a@example.com', copies: 1 },
      input: { to: 'a@example.com', copies: 1 },
    });
    expect(await tool.parse({ to: 'nobody' })).toEqual({ ok: false, problem: expect.stringMatching(/^to/) });
  });

  it('needs approval unless its rule says false', async () => {
    const tool = toolWith({ approval: ({ needed }) => needed });
    expect(await tool.ruleFor({}, context)).toBeDefined();
    expect(await tool.ruleFor({ needed: false }, context)).toBeUndefined();
  });

  it('gives a card that can be stored', async () => {
    const { data } = await toolWith({ execute: () => ({ 'a\0': '\uD800' }) }).execute({}, context);
    expect(data).toEqual({ 'a\uFFFD': '\uFFFD' });
  });

  it.each([
    ['too much', 'x'.repeat(1000), 'toolResultBytes'],
    ['a card with no text', card({ type: 'mail.v1', data: {} }), 'text'],
  ])('may not return %s', async (_, result, fault) => {
    const outcome = toolWith({ execute: () => result }).execute({}, context);
    await expect(outcome).rejects.toThrow(fault);
    await expect(outcome).rejects.toThrow(ToolFault);
  });

  it('is left at once on an abort, even if it ignores the signal', async () => {
    const cancel = new AbortController();
    const outcome = toolWith({ execute: () => new Promise(() => {}) }).execute({}, { signal: cancel.signal });
    cancel.abort(new Error('Cancelled.'));
    await expect(outcome).rejects.toThrow('Cancelled.');
  });
});

it('gives the tools of an MCP server distinct names that providers accept', () => {
  const theirs = ['get.item', 'get_item', 'get/item', '搜索', '查找', 'x'.repeat(90), 'x'.repeat(91)];
  const ours = theirs.map((name) => localName('3rd party', name, theirs));

  expect(new Set(ours).size).toBe(theirs.length);
  for (const name of ours) expect(name).toMatch(/^_3rd_party__[\w-]{1,52}$/);
});
