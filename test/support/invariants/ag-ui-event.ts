import { EventSchema } from '@ag-ui/core/schemas';

const fieldsByType = new Map(EventSchema.options.map(({ shape }) => [shape.type.value, Object.keys(shape)]));

/** Each way in which this is not an AG-UI 1.0 event. The schemas let unknown fields pass, and clients do not. */
export function faultsOfEvent(event: { type: string; timestamp?: number }): string[] {
  const { error, data } = EventSchema.safeParse(event);
  const faults = error
    ? error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)
    : Object.keys(event).flatMap((field) => (fieldsByType.get(data.type)!.includes(field) ? [] : `unknown ${field}`));
  if (event.timestamp === undefined) faults.push('no timestamp');
  return faults.map((fault) => `${event.type} is not valid AG-UI (${fault})`);
}
