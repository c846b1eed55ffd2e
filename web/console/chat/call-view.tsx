import { useCallback, useRef } from 'react';
import type { Approval, ToolCall } from 'tercet/client';
import { client, saveFile } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { ChildCallsDocument, PayloadDocument } from '../../kit/operations.generated.js';
import { type Action, useAction } from '../../kit/use-action.js';
import { useLoad } from '../../kit/use-load.js';
import { StatusBadge } from '../badge.js';
import { ProgressBar } from '../progress-bar.js';
import { AttachmentView } from './attachment-view.js';
import { CardBody } from './card-body.js';
import { SignInView } from './sign-in-view.js';

/** This route wants the user's token, which a link cannot carry. */
const CALENDAR_FILE = /v1\/calendar\/events\/[\w-]+\.ics$/;

interface Props {
  runId: string;
  call: ToolCall;
  approval: Approval | undefined;
  /** For a call whose events the chat does not follow. */
  onPressed?: () => void;
}

export function isUndone({ card }: ToolCall): boolean {
  return (card?.data as { state?: unknown } | null | undefined)?.state === 'undone';
}

export function CallView({ runId, call, approval, onPressed }: Props) {
  const action = useAction();
  const section = useRef<HTMLDivElement>(null);
  const declined = approval && approval.status !== 'APPROVED';
  const card = declined ? approval.preview : (call.card ?? approval?.preview);
  const buttons = call.card?.actions ?? [];
  const stored =
    call.card?.type === 'stored_result_card.v1' && (call.card.data as { state?: string }).state === 'STORED';

  const taskId = call.status === 'DEFERRED' ? (call.card?.data as { taskId?: string } | undefined)?.taskId : undefined;

  /** The button is about to go, and would take the focus with it. */
  function press(work: () => Promise<unknown>) {
    section.current?.focus();
    action.run(() => work().then(onPressed));
  }

  /** The link is signed for a short time, so it is asked for only when wanted. */
  async function download() {
    const { run } = await client.query(PayloadDocument, { runId });
    open(run?.toolCalls.find(({ id }) => id === call.id)?.payload?.url, '_blank', 'noreferrer');
  }

  if (call.card?.type === 'sign_in_card.v1' && call.card.data) return <SignInView card={call.card} />;
  return (
    <div
      ref={section}
      tabIndex={-1}
      role="group"
      className="card panel"
      aria-label={call.name}
      data-declined={declined}
    >
      <header>
        <code>{call.name}</code>
        <StatusBadge
          status={approval && (declined || !call.card) ? approval.status : isUndone(call) ? 'UNDONE' : call.status}
        />
      </header>
      {card && <CardBody card={card} />}
      {call.progress && (!call.card || taskId) && <ProgressBar progress={call.progress} />}
      {card && card.images.length > 0 && (
        <div className="card-images">
          {card.images.map((image) => (
            <AttachmentView key={image.id} attachment={image} />
          ))}
        </div>
      )}
      {call.card?.type === 'agent_result_card.v1' && <ChildCalls runId={runId} callId={call.id} />}
      <ErrorNotice error={action.error} />
      {(buttons.length > 0 || stored || taskId) && (
        <div className="actions">
          {buttons.map(({ key, label, url }) =>
            url ? (
              <CardLink key={key} label={label} url={url} run={action.run} />
            ) : (
              <button
                key={key}
                className="button"
                disabled={action.busy}
                onClick={() => press(() => client.act(call.id, key))}
              >
                {label}
              </button>
            ),
          )}
          {taskId && (
            <button className="button" disabled={action.busy} onClick={() => press(() => client.cancel(taskId))}>
              Withdraw
            </button>
          )}
          {stored && (
            <button className="button" onClick={() => action.run(download)}>
              Download the whole result
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** The cards of the agent that was asked, whose buttons work here too. */
function ChildCalls({ runId, callId }: { runId: string; callId: string }) {
  const load = useCallback(() => client.query(ChildCallsDocument, { runId }), [runId]);
  const { data, error, reload } = useLoad(load);
  const child = data?.run?.toolCalls.find(({ id }) => id === callId)?.childRun;
  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {child?.toolCalls.map((call) => (
        <CallView key={call.id} runId={child.id} call={call} approval={undefined} onPressed={reload} />
      ))}
    </>
  );
}

function CardLink({ label, url, run }: { label: string; url: string; run: Action['run'] }) {
  if (!/^(https?:|mailto:|tel:|\/)/i.test(url)) return null;
  const calendarFile = CALENDAR_FILE.exec(url)?.[0];
  return calendarFile ? (
    <button className="button" onClick={() => run(() => saveFile(calendarFile, 'event.ics'))}>
      {label}
    </button>
  ) : (
    <a className="button" href={url} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}
