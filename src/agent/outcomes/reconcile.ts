import { Logger } from '@nestjs/common';
import { messageOf } from '../../platform/index.js';
import { ToolCall } from '../../sessions/index.js';
import { Tool, type ToolContext } from '../../tools/index.js';
import { type CallResult, didNotHappen, succeeded } from '../calls/call-results.js';
import { ToolConnections } from '../calls/tool-connections.js';

const logger = new Logger('Tools');

/** What the tool says became of a call whose outcome is unknown. Nothing if it has no way to tell, or cannot now. */
export async function reconcile(
  tool: Tool | undefined,
  call: ToolCall,
  context: ToolContext,
  connections: ToolConnections,
): Promise<CallResult | undefined> {
  if (!tool?.canReconcile) return undefined;
  try {
    const parsed = await tool.parse(call.args);
    if (!parsed.ok) throw new Error(parsed.problem);
    const sentAt = call.startedAt ?? new Date();
    const card = await connections.withDb(tool, context, (own) => tool.reconcile(parsed.input, { ...own, sentAt }));
    return card ? succeeded(card) : didNotHappen('It has since been found that it did not happen.');
  } catch (error) {
    context.signal.throwIfAborted();
    logger.warn(`The tool "${tool.name}" cannot tell yet what became of the call ${call.id}: ${messageOf(error)}`);
    return undefined;
  }
}
