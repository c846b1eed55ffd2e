import { useEffect, useRef, useState, useSyncExternalStore } from 'react';
import type { Run } from 'tercet/client';
import { client, hasCode } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { useIsServerDown } from '../../kit/server-watch.js';
import { useAction } from '../../kit/use-action.js';
import { DeadEnd } from '../dead-end.js';
import { focusComposer } from '../page-input.js';
import { hrefOf } from '../route.js';
import { Composer } from './composer.js';
import { TurnView } from './turn-view.js';
import { useDraft } from './use-draft.js';

const EXAMPLES = [
  'Lunch with Bo tomorrow at noon',
  'What is on my calendar this week?',
  'Remind me in 1 minute to stretch',
];

interface Props {
  sessionId: string | undefined;
  admin: boolean;
  /** For the list of chats. */
  onChanged: () => void;
}

export function ChatPage({ sessionId, admin, onChanged }: Props) {
  const [chat] = useState(() => client.chat(sessionId));
  const { turns, connection, error, activeTurn, approvals, hasEarlier } = useSyncExternalStore(
    chat.subscribe,
    chat.getState,
  );
  const draft = useDraft(chat, accepted);
  const action = useAction();
  const isServerDown = useIsServerDown();
  const scroller = useRef<HTMLDivElement>(null);

  function accepted(run: Run) {
    onChanged();
    // Unless the user has gone elsewhere in the meantime.
    if (!sessionId && scroller.current) location.replace(hrefOf('chat', run.sessionId));
  }

  const newest = turns.at(-1)?.runId;
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [newest]);

  const news = turns.findLast(({ trigger }) => trigger)?.runId;
  useEffect(() => {
    if (news && sessionId) client.markSessionSeen(sessionId).then(onChanged, () => undefined);
  }, [news, sessionId, onChanged]);

  function stop() {
    focusComposer();
    action.run(() => chat.cancel());
  }

  if (connection === 'failed' && hasCode(error, 'NOT_FOUND', 'BAD_USER_INPUT'))
    return <DeadEnd title="This chat is gone">It has been deleted, or it is someone else’s.</DeadEnd>;
  return (
    <div className="chat">
      {sessionId && <h1 className="for-screen-readers">Chat</h1>}
      <div className="scroller" ref={scroller}>
        <div className="transcript" role="log" aria-label="Conversation">
          {!sessionId && <Welcome onPick={draft.setText} />}
          {sessionId && connection === 'loading' && <Loading />}
          {hasEarlier && (
            <button
              className="button earlier"
              disabled={action.busy}
              onClick={() => action.run(() => chat.loadEarlier())}
            >
              Show earlier messages
            </button>
          )}
          {sessionId &&
            turns.map((turn) => (
              <TurnView key={turn.runId} chat={chat} turn={turn} newest={turn.runId === newest} admin={admin} />
            ))}
        </div>
      </div>
      <div className="dock">
        {connection === 'reconnecting' && !isServerDown && (
          <p className="reconnecting" role="status">
            <span className="spinner" /> Reconnecting. Nothing is lost.
          </p>
        )}
        <ErrorNotice error={error ?? action.error} />
        {approvals.length > 0 && draft.ready && (
          <p className="caution" role="status">
            Sending this withdraws what waits for your approval above. It will not be done.
          </p>
        )}
        <Composer draft={draft} onStop={activeTurn && stop} />
      </div>
    </div>
  );
}

function Welcome({ onPick }: { onPick: (text: string) => void }) {
  return (
    <div className="welcome">
      <h1>What needs doing?</h1>
      <p className="muted">The agent shows its plan as it works, and asks before it changes anything.</p>
      <div className="actions">
        {EXAMPLES.map((text) => (
          <button
            key={text}
            className="button"
            onClick={() => {
              onPick(text);
              focusComposer();
            }}
          >
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
