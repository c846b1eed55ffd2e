import { useEffect, useRef, useState } from 'react';
import { type Attachment, type Chat, newRequestId, type Run } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { useAction } from '../../kit/use-action.js';
import { useAgents } from './agent-picker.js';

interface Saved {
  text: string;
  attachments: Attachment[];
  /** Set once the user has chosen one for this message. */
  agent?: string | undefined;
  /** Set from the first try at sending until the next edit, so that every try is the same request. */
  requestId?: string;
  sending?: boolean;
}

const BLANK: Saved = { text: '', attachments: [] };

export type Draft = ReturnType<typeof useDraft>;

/** The message being written. It outlives a reload, and one that was on its way is sent again. */
export function useDraft(chat: Chat, onAccepted: (run: Run) => void) {
  const [key] = useState(() => `tercet.draft.${chat.getState().sessionId ?? 'new'}`);
  const [saved, setSaved] = useState(
    () => (JSON.parse(sessionStorage.getItem(key) ?? 'null') as Saved | null) ?? BLANK,
  );
  const latest = useRef(saved);
  const { busy, error, run } = useAction();
  const { sessionId, agent: last } = chat.getState();
  const { agents, chosen } = useAgents(saved.agent ?? last);

  function save(next: Saved) {
    setSaved((latest.current = next));
    if (next === BLANK) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(next));
  }

  function edit(change: (draft: Saved) => Partial<Saved>) {
    save({ ...latest.current, ...change(latest.current), requestId: undefined });
  }

  async function send() {
    const { text, attachments, requestId = newRequestId() } = latest.current;
    // Until an old chat's agent is known here, the server knows better.
    const agent = latest.current.agent ?? (sessionId && !last ? undefined : chosen);
    save({ text, attachments, agent, requestId, sending: true });
    try {
      const accepted = await chat.send(text, { agent, requestId, attachmentIds: attachments.map(({ id }) => id) });
      save(BLANK);
      onAccepted(accepted);
    } catch (failure) {
      save({ text, attachments, agent, requestId });
      throw failure;
    }
  }

  async function upload(file: File) {
    const attachment = await client.upload(file);
    edit(({ attachments }) => ({ attachments: [...attachments, attachment] }));
  }

  useEffect(() => {
    if (latest.current.sending) run(send);
  }, []);

  const ready = !busy && (saved.text.trim() !== '' || saved.attachments.length > 0);
  return {
    ...saved,
    busy,
    error,
    ready,
    picker: { agents, chosen, onChoose: (agent: string) => edit(() => ({ agent })) },
    send: () => ready && run(send),
    setText: (text: string) => edit(() => ({ text })),
    addText: (more: string) => edit(({ text }) => ({ text: `${text} ${more}`.trim() })),
    attach: (files: File[]) => saved.sending || files.forEach((file) => run(() => upload(file))),
    detach: (id: string) => edit(({ attachments }) => ({ attachments: attachments.filter((a) => a.id !== id) })),
  };
}
