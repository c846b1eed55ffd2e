import { useCallback } from 'react';
import type { Approval } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { useLoad } from '../../kit/use-load.js';
import { inWords, StatusBadge } from '../badge.js';
import { CardBody } from '../chat/card-body.js';
import { hrefOf } from '../route.js';
import { ApprovalView } from './approval-view.js';

const EVERY_MS = 5000;

/** One request, for the link that its approvers are sent. */
export function ApprovalPage({ id, onDecided }: { id: string; onDecided: () => void }) {
  const load = useCallback(() => client.approval(id), [id]);
  const { data: approval, error, reload } = useLoad(load, EVERY_MS);

  return (
    <div className="page rows">
      <a className="back" href={hrefOf('approvals')}>
        ← All approvals
      </a>
      <h1>Request</h1>
      <ErrorNotice error={error} />
      {approval === undefined && !error && <Loading />}
      {approval === null && <p className="empty panel">There is no such request, or it is not for you to decide.</p>}
      {approval?.status === 'PENDING' && approval.mayDecide ? (
        <ApprovalView approval={approval} onDecided={() => [reload, onDecided].forEach((tell) => tell())} />
      ) : (
        approval && <ReadOnly approval={approval} />
      )}
    </div>
  );
}

function ReadOnly({ approval: { toolName, status, preview, requestedBy, decidedBy } }: { approval: Approval }) {
  const ending = `${inWords(status)}${decidedBy ? ` by ${decidedBy}` : ''}.`;
  return (
    <section className="card panel" aria-label={toolName}>
      <header>
        <code>{toolName}</code>
        <StatusBadge status={status} />
      </header>
      <CardBody card={preview} />
      <p className="muted" role="status">
        Asked by {requestedBy}. {status === 'PENDING' ? 'Someone else must decide it.' : ending}
      </p>
    </section>
  );
}
