const NAME = /\$([a-z]\w*)/gi;

/** For a statement with too many values to count. Its text, which must be our own, has `$name` in place of `$1`. */
export function withNamedValues(text: string) {
  const names = [...new Set(Array.from(text.matchAll(NAME), ([, name]) => name!))];
  return {
    text: text.replace(NAME, (_, name: string) => `$${names.indexOf(name) + 1}`),
    valuesFrom: (values: Record<string, unknown>): unknown[] =>
      names.map((name) => {
        if (name in values) return values[name];
        throw new Error(`The statement was given no value for $${name}.`);
      }),
  };
}
