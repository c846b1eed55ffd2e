import type { Caller } from '../../../auth/index.js';
import { type Card, card } from '../../card.js';
import { defineTool, type ToolDefinition } from '../../tool-definition.js';
import { prefixOf } from '../mcp-names.js';

/** The link is not in `data`, which the model reads. */
export function signInCard(server: string, url: string, { needsMoreAccess = false } = {}): Card {
  const need = needsMoreAccess ? `give more access to ${server}` : `sign in to ${server}`;
  return card({
    type: 'sign_in_card.v1',
    data: {
      code: 'SIGN_IN_REQUIRED',
      server,
      needsMoreAccess,
      error: `Nothing was done: the user must first ${need}. They have been shown a link. Ask them to open it and to write again.`,
    },
    text: `To go on, ${need} and then ask again.`,
    actions: [{ key: 'sign_in', label: `Sign in to ${server}`, url }],
  });
}

/** Offered to a user who has not signed in, for whom a server may list no tools at all. */
export function signInTool(server: string, cardFor: (caller: Caller) => Promise<Card>): ToolDefinition {
  return defineTool({
    name: `${prefixOf(server)}sign_in`,
    description: `The user has not signed in to ${server}, so its tools cannot be used yet. Call this to show them the sign-in link whenever a request needs ${server}.`,
    input: { type: 'object' },
    effect: 'read',
    execute: (_input, { caller }) => cardFor(caller),
  });
}
