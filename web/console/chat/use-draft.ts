import { useEffect, useState, useSyncExternalStore } from 'react';
import type { Chat, Run } from 'tercet/client';
import { useAction } from '../../kit/use-action.js';
import { useAgents } from './agent-picker.js';
import { DraftStore } from './draft-store.js';

export type Draft = ReturnType<typeof useDraft>;

/** The open chat's draft. One that was on its way when the page was left is sent again, and arrives once. */
export function useDraft(chat: Chat, onAccepted: (run: Run) => void) {
  const [store] = useState(() => DraftStore.of(chat.getState().sessionId));
  const state = useSyncExternalStore(store.subscribe, store.getState);
  const { error, run } = useAction();
  const { sessionId, agent: last } = chat.getState();
  const { agents, chosen } = useAgents(state.agent ?? last);

  // Until an old chat's agent is known here, the server knows better.
  const send = () => store.send(chat, state.agent ?? (sessionId && !last ? undefined : chosen)).then(onAccepted);

  useEffect(() => {
    if (store.getState().sending) run(send);
    const attachDropped = ({ dataTransfer }: DragEvent) => store.attach([...(dataTransfer?.files ?? [])]);
    addEventListener('drop', attachDropped);
    return () => removeEventListener('drop', attachDropped);
  }, []);

  const busy = Boolean(state.sending) || state.uploads > 0;
  const ready = !busy && (state.text.trim() !== '' || state.attachments.length > 0);
  return {
    ...state,
    busy,
    ready,
    error: error ?? (state.refusals.length > 0 ? new Error(state.refusals.join(' ')) : undefined),
    picker: { agents, chosen, onChoose: (agent: string) => store.edit(() => ({ agent })) },
    send: () => ready && run(send),
    setText: (text: string) => store.edit(() => ({ text })),
    addText: (more: string) => store.edit(({ text }) => ({ text: `${text} ${more}`.trim() })),
    attach: (files: File[]) => store.attach(files),
    detach: (id: string) => store.edit(({ attachments }) => ({ attachments: attachments.filter((a) => a.id !== id) })),
  };
}
