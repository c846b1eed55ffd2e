import type { Database } from '../../platform/index.js';
import type { Card, Tool, ToolContext } from '../../tools/index.js';

/** A preview to ask the user about. No transaction is open yet, so a `database` tool reads through the pool. */
export function previewCall(tool: Tool, input: unknown, context: ToolContext, database: Database): Promise<Card> {
  return tool.preview(input, tool.effect === 'database' ? { ...context, db: database.manager } : context);
}
