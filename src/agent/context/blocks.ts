/** Data for the model, set apart from what anyone said. Each value is a line of JSON that cannot close the tag. */
export function block(tag: string, ...values: unknown[]): string {
  const lines = values.map((value) => JSON.stringify(value).replaceAll('<', '\\u003c'));
  return `<${tag}>\n${lines.join('\n')}\n</${tag}>`;
}
