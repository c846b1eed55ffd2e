import type { ToolCall } from '../sessions/index.js';
import type { ToolRegistry } from '../tools/index.js';

/** Models invent names and clients choose their own, so only a registered name may make a time series or a span's name. */
export function toolLabel({ name, effect }: ToolCall, registry: ToolRegistry): string {
  if (effect === 'client') return '(client)';
  return effect === 'agent' || registry.find(name) ? name : '(unknown)';
}
