import { useRef } from 'react';
import { ErrorNotice } from '../../kit/notice.js';
import { DOCUMENT_FILES } from '../documents/passage-view.js';
import { IconButton } from '../icon.js';
import { AgentPicker } from './agent-picker.js';
import { AttachmentView } from './attachment-view.js';
import { useDictation } from './use-dictation.js';
import type { Draft } from './use-draft.js';

export function Composer({ draft, onStop }: { draft: Draft; onStop: (() => void) | undefined }) {
  const picker = useRef<HTMLInputElement>(null);
  const dictation = useDictation(draft.addText);
  const transcribing = dictation.busy && !dictation.recording;

  return (
    <>
      <ErrorNotice error={draft.error ?? dictation.error} />
      <div className="composer panel">
        {draft.attachments.length > 0 && (
          <ul className="attachments">
            {draft.attachments.map((attachment) => (
              <li key={attachment.id}>
                <AttachmentView attachment={attachment} />
                <IconButton
                  icon="close"
                  label="Remove"
                  disabled={draft.sending}
                  onClick={() => draft.detach(attachment.id)}
                />
              </li>
            ))}
          </ul>
        )}
        <textarea
          id="message"
          aria-label="Message"
          placeholder="Write a message"
          dir="auto"
          rows={1}
          autoFocus
          readOnly={draft.sending}
          value={draft.text}
          onChange={({ target }) => draft.setText(target.value)}
          onKeyDown={(event) => {
            // While an input method composes, Enter picks a character.
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            if (!dictation.busy) draft.send();
          }}
          onPaste={(event) => {
            // Text copied from a document often brings a picture of itself.
            if (event.clipboardData.files.length === 0 || event.clipboardData.types.includes('text/plain')) return;
            event.preventDefault();
            draft.attach([...event.clipboardData.files]);
          }}
        />
        <div className="tools">
          <input
            ref={picker}
            type="file"
            accept={`image/*,.heic,${DOCUMENT_FILES}`}
            multiple
            hidden
            onChange={({ target }) => {
              draft.attach([...(target.files ?? [])]);
              target.value = '';
            }}
          />
          <IconButton icon="clip" label="Attach an image or a document" onClick={() => picker.current?.click()} />
          <IconButton
            icon={dictation.recording ? 'stop' : 'microphone'}
            label={dictation.recording ? 'Stop recording' : 'Dictate'}
            className={dictation.recording ? 'recording' : ''}
            disabled={transcribing || draft.sending}
            onClick={dictation.toggle}
          />
          <span className="hint" role="status">
            {dictation.recording && 'Listening…'}
            {transcribing && 'Transcribing…'}
            {draft.busy && (draft.sending ? 'Sending…' : 'Uploading…')}
          </span>
          <AgentPicker {...draft.picker} />
          {onStop && <IconButton icon="stop" label="Stop" className="outlined" onClick={onStop} />}
          <IconButton
            icon="send"
            label="Send"
            className="primary"
            disabled={!draft.ready || dictation.busy}
            onClick={draft.send}
          />
        </div>
      </div>
    </>
  );
}
