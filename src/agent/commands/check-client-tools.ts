import { badInput, beginningOf, type Limits, type Schema, storableJson } from '../../platform/index.js';
import type { ClientTool } from '../../sessions/index.js';
import type { ToolRegistry } from '../../tools/index.js';
import { PLAN, UPDATE_TODOS } from '../stages/controls.js';
import { checkSize } from './check-size.js';

const MAX_CLIENT_TOOLS = 64;

/** One that has the name of a server's tool or a control function is left out: a client never stands in for those. */
export function checkClientTools(
  declared: Schema.ClientToolInput[],
  registry: ToolRegistry,
  limits: Limits,
): ClientTool[] | null {
  if (declared.length === 0) return null;
  if (declared.length > MAX_CLIENT_TOOLS)
    throw badInput(`A message may declare ${MAX_CLIENT_TOOLS} client tools, not ${declared.length}.`);
  checkSize('The list of client tools', JSON.stringify(declared).length, limits);

  const tools = new Map<string, ClientTool>();
  for (const { name, description, parameters } of declared) {
    if (!/^[\w-]{1,64}$/.test(name)) {
      throw badInput(`The client tool "${beginningOf(name, 80)}" needs a name of 1 to 64 letters, digits, "_" or "-".`);
    }
    const schema = parameters ?? {};
    if (typeof schema !== 'object' || Array.isArray(schema))
      throw badInput(`The parameters of the client tool "${name}" must be a JSON Schema object.`);
    if (registry.find(name) || name === PLAN.name || name === UPDATE_TODOS.name) continue;
    tools.set(name, { name, description, parameters: { type: 'object', properties: {}, ...schema } });
  }
  return tools.size > 0 ? storableJson([...tools.values()]) : null;
}
