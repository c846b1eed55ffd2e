import { z } from 'zod';
import { ownerOf } from '../../auth/index.js';
import type { Limits } from '../../platform/index.js';
import {
  type Card,
  type ContextWithDb,
  defineTool,
  jsonCard,
  type ToolDefinition,
  ToolError,
} from '../../tools/index.js';
import { handleOf, type Memories, type Memory } from './memories.js';
import type { SessionSearch } from './session-search.js';

export const REMEMBER = 'remember';

const CONVERSATIONS = 5;

const saying = (text: string, data: object): Card => ({ ...jsonCard(data), text });

/** A memory is given to every later conversation, so outsiders' text gets to change one only with the user's consent. */
export function memoryTools(memories: Memories, sessions: SessionSearch, { memoryChars }: Limits): ToolDefinition[] {
  async function find(id: string, { caller, db }: ContextWithDb): Promise<Memory> {
    const found = (await memories.list(ownerOf(caller), db)).find(
      (memory) => id === handleOf(memory) || id === memory.id,
    );
    if (found) return found;
    throw new ToolError('The user has no memory with that id.');
  }

  return [
    defineTool({
      name: REMEMBER,
      description: 'Keep a lasting fact about the user, such as a preference, for later conversations.',
      input: z.object({ fact: z.string().trim().min(1).max(memoryChars).describe('One short sentence.') }),
      effect: 'database',
      approval: (_, { untrusted }) => untrusted,
      preview: ({ fact }) => saying(`Remember: ${fact}`, { fact }),
      async execute({ fact }, { caller, db }) {
        const memory = await memories.add(ownerOf(caller), fact, db);
        return saying(`Remembered: ${memory.fact}`, { remembered: memory.fact, id: handleOf(memory) });
      },
    }),
    defineTool({
      name: 'forget',
      description: 'Forget a remembered fact that is wrong or that the user wants gone, by its id.',
      input: z.object({ id: z.string() }),
      effect: 'database',
      approval: (_, { untrusted }) => untrusted,
      preview: async ({ id }, context) => saying(`Forget: ${(await find(id, context)).fact}`, { id }),
      async execute({ id }, context) {
        const memory = await find(id, context);
        await memories.forget(ownerOf(context.caller), memory, context.db);
        return saying(`Forgotten: ${memory.fact}`, { forgotten: id });
      },
    }),
    defineTool({
      name: 'search_conversations',
      description: "Search what was said in the user's other conversations.",
      input: z.object({ query: z.string().describe('The words to look for.') }),
      effect: 'read',
      // An answer there may repeat what its conversation had read.
      untrusted: true,
      async execute({ query }, { caller, sessionId, rootSessionId }) {
        const found = await sessions.find(ownerOf(caller), query, CONVERSATIONS, rootSessionId ?? sessionId);
        const conversations = await Promise.all(found.map((match) => sessions.excerptOf(match)));
        return saying(conversations.map(({ title }) => title).join('\n') || 'Nothing was found.', { conversations });
      },
    }),
  ];
}
