import { useRef, useState } from 'react';
import { type Chat, type Message, newRequestId, type Turn } from 'tercet/client';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { IconButton } from '../icon.js';
import { focusComposer } from '../page-input.js';
import { AttachmentView } from './attachment-view.js';

interface Props {
  chat: Chat;
  turn: Turn;
  message: Message;
}

/** The message that began a turn. */
export function InputView({ chat, turn, message }: Props) {
  const [editing, setEditing] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const { role, text, attachments } = message;

  function close() {
    box.current?.focus();
    setEditing(false);
  }

  if (role === 'SYSTEM')
    return (
      <p className="system-message" dir="auto">
        {text}
      </p>
    );
  return (
    <div className="user-message" ref={box} tabIndex={-1}>
      {attachments.map((attachment) => (
        <AttachmentView key={attachment.id} attachment={attachment} />
      ))}
      {editing ? (
        <Editor chat={chat} turn={turn} message={message} onClose={close} />
      ) : (
        <div className="said">
          {!turn.trigger && <IconButton icon="pencil" label="Edit message" onClick={() => setEditing(true)} />}
          {text && <p dir="auto">{text}</p>}
        </div>
      )}
    </div>
  );
}

function Editor({ chat, turn, message, onClose }: Props & { onClose: () => void }) {
  const [{ text, requestId }, setEdit] = useState({ text: message.text, requestId: newRequestId() });
  const action = useAction();
  const ready = !action.busy && (text.trim() !== '' || message.attachments.length > 0);
  const save = () => ready && action.run(() => chat.edit(turn, text, { requestId }).then(focusComposer));

  return (
    <div className="editor field">
      <textarea
        aria-label="Your edit"
        dir="auto"
        autoFocus
        value={text}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => setEdit({ text: target.value, requestId: newRequestId() })}
        onKeyDown={(event) => {
          if (event.key === 'Escape') onClose();
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          save();
        }}
      />
      <span>This replaces the message and all that follows it. What has been done is not undone.</span>
      <ErrorNotice error={action.error} />
      <div className="actions">
        <button className="button primary" disabled={!ready} onClick={save}>
          Save and send
        </button>
        <button className="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </div>
  );
}
