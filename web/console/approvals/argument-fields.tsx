import { useEffect, useRef } from 'react';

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
    throw new FieldFaults({ [name]: 'Write a number, or JSON such as "text" or ["a", "b"].' });
  }
}

/** By the name of the field beside which each is to stand. */
export class FieldFaults extends Error {
  constructor(readonly byField: Record<string, string>) {
    super('Some fields need another look.');
  }
}

/** The server names each argument that it refuses, and then a schema's rule. */
export function asFieldFaults(refusal: Error, fields: Field[], form: FormData): Error {
  const problem = /^editedArgs (?:do not fit the tool "[^"]*"|cannot be used)\. (.*)/s.exec(refusal.message)?.[1];
  if (!problem) return refusal;
  const faults = problem.split('; ').flatMap((sentence) => {
    const [, name = '', rule = ''] = /^([^.: ]+)\S* (.*)/s.exec(sentence) ?? [];
    return fields.some((field) => field.name === name)
      ? [[name, form.get(name) ? inPlainWords(rule) : 'Fill this in.'] as const]
      : [];
  });
  return faults.length > 0 ? new FieldFaults(Object.fromEntries(faults)) : new Error(problem);
}

function inPlainWords(rule: string): string {
  const words = rule
    .replace(/^(?:Too \w+|Invalid \w+): expected (?:\w+ to )?/, (start) =>
      start.endsWith('to ') ? 'must ' : 'must be ',
    )
    .replace(/, received \w+$|\.$/, '')
    .replace(/<= ?/, 'at most ')
    .replace(/>= ?/, 'at least ');
  return `${/^(?:must|is|should)\b/.test(words) ? `It ${words}` : words.charAt(0).toUpperCase() + words.slice(1)}.`;
}

export function ArgumentFields({ fields, faults }: { fields: Field[]; faults: FieldFaults | undefined }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [faults]);
  return (
    <div className="arguments" ref={box}>
      {fields.map(({ name, kind, description, value }, index) => {
        const text = kind === 'string' ? (value as string | undefined) : JSON.stringify(value, null, 2);
        const fault = faults && Object.hasOwn(faults.byField, name) ? faults.byField[name] : undefined;
        const input = { name, autoFocus: index === 0, 'aria-invalid': Boolean(fault) };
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
            {fault && (
              <span className="fault" role="alert">
                {fault}
              </span>
            )}
          </label>
        );
      })}
    </div>
  );
}
