export const BLOCK_TAGS = [
  'context',
  'summary',
  'plan',
  'tool_calls',
  'work',
  'notice',
  'attached_document',
  'user_memory',
] as const;

/** Data for the model, set apart from what anyone said. Each value is a line of JSON that cannot close the tag. */
export function block(tag: (typeof BLOCK_TAGS)[number] | 'transcript', ...values: unknown[]): string {
  return `<${tag}>\n${values.map(escaped).join('\n')}\n</${tag}>`;
}

export function escaped(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
