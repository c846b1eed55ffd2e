import { expect, it } from '@jest/globals';
import { DEFAULT_LIMITS } from '../../platform/index.js';
import { ToolInput } from '../tool-input.js';
import { mcpDefinitions, unknownNames } from './mcp-definitions.js';

it('sends a null that the model wrote, and none that is only a default', async () => {
  const optional = { type: ['string', 'null'], default: null };
  const inputSchema = {
    type: 'object',
    properties: { owner: optional, note: optional, page: { type: 'integer', default: 1 } },
  };
  const [{ input }] = mcpDefinitions({ name: 'crm', config: {} }, [{ name: 'update', inputSchema }], DEFAULT_LIMITS);

  expect((await new ToolInput(input).parse({ note: null })).args).toEqual({ note: null, page: 1 });
});

it('warns of a policy under a wildcard, which would apply to no tool', () => {
  const config = { allow: ['delete_*'], tools: { 'delete_*': { approval: { roles: ['admin'] } } } };

  expect(unknownNames({ name: 'crm', config }, [{ name: 'delete_all' }])).toEqual([
    expect.stringContaining('"delete_*"'),
  ]);
});
