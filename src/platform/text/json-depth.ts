/** `JSON.parse` takes any nesting, but whatever stores or checks the value later recurses and would overflow. */
export const MAX_JSON_DEPTH = 100;

export function nestsTooDeeply(value: unknown, room = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return room === 0 || Object.values(value).some((member) => nestsTooDeeply(member, room - 1));
}
