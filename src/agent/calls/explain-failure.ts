import { Logger } from '@nestjs/common';
import { beginningOf, messageOf, storableText } from '../../platform/index.js';
import { type Tool, ToolError, ToolFault } from '../../tools/index.js';

const logger = new Logger('Tools');

/** A failure stays in its row, and some tools put a whole page into one. */
const MESSAGE_CHARS = 4000;

/** What the model and the user may be told of a throw. Any other message could hold SQL or a key, and is only logged. */
export function explainFailure(tool: Tool, error: unknown): string {
  if (error instanceof ToolError || error instanceof ToolFault)
    return storableText(beginningOf(error.message, MESSAGE_CHARS)) || 'The tool refused, and gave no reason.';
  logger.error(`The tool "${tool.name}" threw: ${messageOf(error)}`, error instanceof Error ? error.stack : undefined);
  return 'The tool failed unexpectedly.';
}
