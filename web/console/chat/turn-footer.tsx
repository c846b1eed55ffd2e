import { useRef, useState } from 'react';
import type { Chat, Rating, Turn } from 'tercet/client';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { IconButton } from '../icon.js';
import { focusComposer } from '../page-input.js';
import { hrefOf } from '../route.js';
import { isUndone } from './call-view.js';

const COPIED_MS = 2000;

export interface TurnProps {
  chat: Chat;
  turn: Turn;
  newest: boolean;
  admin: boolean;
}

/** What can be done with a turn that has ended. */
export function TurnFooter({ chat, turn, newest, admin }: TurnProps) {
  const [copied, setCopied] = useState(false);
  const [commenting, setCommenting] = useState(false);
  const footer = useRef<HTMLElement>(null);
  const action = useAction();
  const answer = turn.messages.flatMap(({ role, text }) => (role === 'ASSISTANT' && text) || []).join('\n\n');
  const calls = [...(turn.earlierCalls ?? []), ...turn.messages.flatMap(({ toolCalls }) => toolCalls)];

  async function copy() {
    if (!isSecureContext)
      throw new Error('A browser lets a page copy only on HTTPS or localhost. Select the text instead.');
    await navigator.clipboard.writeText(answer);
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }

  async function regenerate() {
    if (!newest && !confirm('This also replaces all that follows this answer. What has been done is not undone.'))
      return;
    await chat.regenerate(turn);
    focusComposer();
  }

  async function rate(rating: Rating) {
    const next = rating === turn.rating ? null : rating;
    await chat.rate(turn, next);
    setCommenting(next === 'DOWN');
  }

  async function comment(text: string) {
    await chat.rate(turn, 'DOWN', text);
    footer.current?.focus();
    setCommenting(false);
  }

  return (
    <>
      <footer ref={footer} tabIndex={-1}>
        {answer && (
          <IconButton
            icon={copied ? 'check' : 'copy'}
            label={copied ? 'Copied' : 'Copy'}
            onClick={() => action.run(copy)}
          />
        )}
        <IconButton icon="refresh" label="Regenerate" onClick={() => action.run(regenerate)} />
        <IconButton
          icon="thumbUp"
          label="Good answer"
          aria-pressed={turn.rating === 'UP'}
          onClick={() => action.run(() => rate('UP'))}
        />
        <IconButton
          icon="thumbDown"
          label="Bad answer"
          aria-pressed={turn.rating === 'DOWN'}
          onClick={() => action.run(() => rate('DOWN'))}
        />
        {turn.status === 'CANCELLED' && <span className="badge">Stopped</span>}
        {calls.some(isUndone) && <span className="badge">You undid a change here</span>}
        {admin && <a href={hrefOf('runs', turn.runId)}>Timeline</a>}
      </footer>
      {commenting && (
        <form
          className="comment"
          onSubmit={(event) => {
            event.preventDefault();
            const text = new FormData(event.currentTarget).get('comment') as string;
            action.run(() => comment(text));
          }}
        >
          <label className="field">
            What was wrong? (optional)
            <input name="comment" dir="auto" autoComplete="off" maxLength={5000} autoFocus />
          </label>
          <button className="button">Save</button>
        </form>
      )}
      <ErrorNotice error={action.error} />
    </>
  );
}
