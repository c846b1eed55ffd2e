export interface CardAction {
  key: string;
  label: string;
  /** Set on a link. Without it, the key names one of the tool's `actions`. */
  url?: string;
}

/** UI Schema v1: every tool result and preview. The model is given `data`. */
export interface Card<Data = unknown> {
  type: string;
  version: 'v1';
  data: Data;
  actions: CardAction[];
  /** Plain text for a client that does not know the type. */
  text: string;
  /** Set by Tercet: the stored images of a result. Null while they are being stored. */
  imageIds?: string[] | null;
}

export function card<Data>(fields: { type: string; data: Data; text: string; actions?: CardAction[] }): Card<Data> {
  return { type: fields.type, version: 'v1', data: fields.data, actions: fields.actions ?? [], text: fields.text };
}

export function errorCard(code: string, message: string): Card<{ code: string; error: string }> {
  return card({ type: 'error_card.v1', data: { code, error: message }, text: message });
}
