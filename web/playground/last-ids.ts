const NAMES = ['sessionId', 'runId', 'approvalId', 'toolCallId'];
const PLACEHOLDER = new RegExp(`^\\{\\{(${NAMES.join('|')})\\}\\}$`);

const keyOf = (name: string) => `tercet.last.${name}`;

/** Notes the ids in a result, to save copying them from tab to tab. */
export function rememberIds(data: unknown): void {
  if (typeof data !== 'object' || data === null) return;
  // Backwards, so that of a list's ids the first is the one that stays.
  for (const [name, value] of Object.entries(data).reverse()) {
    if (NAMES.includes(name) && typeof value === 'string') sessionStorage.setItem(keyOf(name), value);
    else rememberIds(value);
  }
}

/** Replaces a variable such as "{{runId}}" with the last id of that name. */
export function fillIn(variables: unknown): unknown {
  if (variables === undefined) return undefined;
  return JSON.parse(JSON.stringify(variables), (_, value: unknown) => {
    const name = typeof value === 'string' && PLACEHOLDER.exec(value)?.[1];
    if (!name) return value;
    const id = sessionStorage.getItem(keyOf(name));
    if (id) return id;
    const message = `No result so far had a field "${name}". Run the tabs from the left, or type the id.`;
    throw Object.assign(new Error(message), { stack: undefined });
  });
}
