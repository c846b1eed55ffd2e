interface JsonSchema {
  type?: string | string[];
  anyOf?: JsonSchema[];
  description?: string;
  properties?: Record<string, JsonSchema>;
}

interface Field {
  name: string;
  kind: 'string' | 'boolean' | 'json';
  description: string | undefined;
  value: unknown;
}

/** One field for each argument that the tool takes or the model gave. */
export function fieldsOf(inputSchema: unknown, args: unknown): Field[] {
  const { properties = {} } = inputSchema as JsonSchema;
  const values = args as Record<string, unknown>;
  return Object.keys({ ...properties, ...values }).map((name) => {
    const schema = properties[name] ?? {};
    return { name, kind: kindOf(schema), description: schema.description, value: values[name] };
  });
}

function kindOf(schema: JsonSchema): Field['kind'] {
  const [type, ...others] = (schema.anyOf ?? [schema]).flatMap((one) => one.type).filter((one) => one !== 'null');
  return others.length === 0 && (type === 'string' || type === 'boolean') ? type : 'json';
}

/** A field left empty is left out, unless the model gave it so. */
export function argumentsOf(fields: Field[], form: FormData): Record<string, unknown> {
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field, form.get(field.name) as string | null)]));
}

function valueOf({ name, kind, value }: Field, typed: string | null): unknown {
  if (kind === 'boolean') return typed !== null || (value == null ? undefined : false);
  if (!typed) return value === '' ? '' : undefined;
  if (kind === 'string') return typed;
  try {
    return JSON.parse(typed);
  } catch {
    throw new Error(`${name} must be JSON, such as 3, "text" or ["a", "b"].`);
  }
}

export function ArgumentFields({ fields }: { fields: Field[] }) {
  return (
    <div className="arguments">
      {fields.map(({ name, kind, description, value }, index) => {
        const text = kind === 'string' ? (value as string | undefined) : JSON.stringify(value, null, 2);
        const input = { name, autoFocus: index === 0 };
        return (
          <label key={name} className="field" data-kind={kind} title={description}>
            {name}
            {kind === 'boolean' ? (
              <input {...input} type="checkbox" defaultChecked={value === true} />
            ) : text?.includes('\n') ? (
              <textarea {...input} rows={4} defaultValue={text} />
            ) : (
              <input {...input} autoComplete="off" defaultValue={text} />
            )}
          </label>
        );
      })}
    </div>
  );
}
