import { useChat } from '@ai-sdk/react';
import {
  type ChatAddToolApproveResponseFunction,
  isToolUIPart,
  lastAssistantMessageIsCompleteWithApprovalResponses,
} from 'ai';
import { useState } from 'react';
import { type Card, type Message, stopRun, transportAfter } from './tercet.js';

export function Chat({ id, loaded }: { id: string; loaded: Message[] }) {
  const [transport] = useState(() => transportAfter(loaded));
  const { messages, status, error, sendMessage, regenerate, addToolApprovalResponse } = useChat({
    id,
    transport,
    messages: loaded,
    resume: true,
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [draft, setDraft] = useState<{ text: string; messageId?: string }>({ text: '' });
  const busy = status === 'submitted' || status === 'streaming';

  function edit({ id: messageId, parts }: Message) {
    setDraft({ messageId, text: parts.map((part) => (part.type === 'text' ? part.text : '')).join('') });
  }

  return (
    <>
      {messages.map((message) => (
        <article key={message.id} className={message.role}>
          {message.parts.map((part, index) => (
            <Part key={index} part={part} decide={addToolApprovalResponse} />
          ))}
          {message.metadata?.status === 'CANCELLED' && <p>Stopped.</p>}
          {!busy && message.role === 'user' && <button onClick={() => edit(message)}>Edit</button>}
          {!busy && message.role === 'assistant' && (
            <button onClick={() => void regenerate({ messageId: message.id })}>Regenerate</button>
          )}
        </article>
      ))}
      {error && <p role="alert">{error.message}</p>}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void sendMessage(draft);
          setDraft({ text: '' });
        }}
      >
        <input
          aria-label="Message"
          required
          value={draft.text}
          onChange={({ target }) => setDraft({ ...draft, text: target.value })}
        />
        <button disabled={busy}>{draft.messageId ? 'Save' : 'Send'}</button>
        <button type="button" disabled={!busy} onClick={() => void stopRun(id)}>
          Stop
        </button>
      </form>
    </>
  );
}

function Part({ part, decide }: { part: Message['parts'][number]; decide: ChatAddToolApproveResponseFunction }) {
  if (part.type === 'text') return <p>{part.text}</p>;
  if (part.type === 'source-url' || part.type === 'source-document')
    return (
      <p>
        [{part.sourceId}] {part.title}
      </p>
    );
  if (!isToolUIPart(part)) return null;
  switch (part.state) {
    case 'approval-requested':
      return (
        <div className="card">
          <p>{(part.approval.descriptor as { preview: Card }).preview.text}</p>
          <button onClick={() => void decide({ id: part.approval.id, approved: true })}>Approve</button>
          <button onClick={() => void decide({ id: part.approval.id, approved: false })}>Reject</button>
        </div>
      );
    case 'output-available':
      return <p className="card">{part.preliminary ? 'Working…' : (part.output as Card).text}</p>;
    case 'output-error':
      return <p className="card">{part.errorText}</p>;
    default:
      return <p className="card">{part.state === 'output-denied' ? 'Not done.' : 'Working…'}</p>;
  }
}
