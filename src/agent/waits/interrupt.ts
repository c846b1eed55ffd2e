import type { Approval, Interrupt } from '../../sessions/index.js';

const STANDING_SCHEMA = {
  type: 'object',
  properties: {
    expiresAt: { type: 'string', format: 'date-time' },
    maxCalls: { type: 'integer' },
    maxAmount: { type: 'number' },
  },
};

/** An approval as AG-UI describes it to a client. */
export function toInterrupt(approval: Approval): Interrupt {
  const { id, toolCallId, preview, inputSchema, expiresAt, delegated, rule, afterUntrusted } = approval;
  const toolCall = delegated && { agent: delegated.agent, name: delegated.name, args: delegated.args };
  return {
    id,
    reason: 'tool_call',
    toolCallId,
    message: preview.text,
    responseSchema: {
      type: 'object',
      properties: {
        approved: { type: 'boolean' },
        editedArgs: inputSchema,
        reason: { type: 'string' },
        ...(rule?.standing && { standing: STANDING_SCHEMA }),
      },
      required: ['approved'],
    },
    expiresAt: expiresAt.toISOString(),
    metadata: {
      preview,
      ...(toolCall && { toolCall }),
      ...(rule?.standing && { mayStand: true }),
      ...(afterUntrusted && { afterUntrusted }),
    },
  };
}
