import type { Approval, ToolCall } from 'tercet/client';
import { client, saveFile } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { PayloadDocument } from '../../kit/operations.generated.js';
import { type Action, useAction } from '../../kit/use-action.js';
import { StatusBadge } from '../badge.js';
import { AttachmentView } from './attachment-view.js';
import { CardBody } from './card-body.js';
import { SignInView } from './sign-in-view.js';

/** This route wants the user's token, which a link cannot carry. */
const CALENDAR_FILE = /v1\/calendar\/events\/[\w-]+\.ics$/;

interface Props {
  runId: string;
  call: ToolCall;
  approval: Approval | undefined;
}

export function CallView({ runId, call, approval }: Props) {
  const action = useAction();
  const declined = approval && approval.status !== 'APPROVED';
  const card = declined ? approval.preview : (call.card ?? approval?.preview);
  const buttons = call.card?.actions ?? [];
  const stored =
    call.card?.type === 'stored_result_card.v1' && (call.card.data as { state?: string }).state === 'STORED';

  /** The link is signed for a short time, so it is asked for only when wanted. */
  async function download() {
    const { run } = await client.query(PayloadDocument, { runId });
    open(run?.toolCalls.find(({ id }) => id === call.id)?.payload?.url, '_blank', 'noreferrer');
  }

  if (call.card?.type === 'sign_in_card.v1' && call.card.data) return <SignInView card={call.card} />;
  return (
    <section className="card panel" aria-label={call.name} data-declined={declined}>
      <header>
        <code>{call.name}</code>
        <StatusBadge status={approval && (declined || !call.card) ? approval.status : call.status} />
      </header>
      {card && <CardBody card={card} />}
      {card && card.images.length > 0 && (
        <div className="card-images">
          {card.images.map((image) => (
            <AttachmentView key={image.id} attachment={image} />
          ))}
        </div>
      )}
      <ErrorNotice error={action.error} />
      {(buttons.length > 0 || stored) && (
        <div className="actions">
          {buttons.map(({ key, label, url }) =>
            url ? (
              <CardLink key={key} label={label} url={url} run={action.run} />
            ) : (
              <button
                key={key}
                className="button"
                disabled={action.busy}
                onClick={() => action.run(() => client.act(call.id, key))}
              >
                {label}
              </button>
            ),
          )}
          {stored && (
            <button className="button" onClick={() => action.run(download)}>
              Download the whole result
            </button>
          )}
        </div>
      )}
    </section>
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
