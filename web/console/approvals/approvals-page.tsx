import type { Approval, StandingApproval } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { useLoad } from '../../kit/use-load.js';
import { hrefOf } from '../route.js';
import { timeOf } from '../runs/format.js';
import type { Pages } from '../use-pages.js';

const EVERY_MS = 10_000;
const loadStanding = () => client.standingApprovals();

/** Each request opens on a page of its own: in a list that moves up, a second click would approve the next. */
export function ApprovalsPage({ inbox }: { inbox: Pages<Approval> }) {
  const standing = useLoad(loadStanding, EVERY_MS);
  const revoke = useAction();

  return (
    <div className="page rows">
      <h1>Approvals</h1>
      <ErrorNotice error={revoke.error ?? inbox.error ?? standing.error} />
      <h2>Waiting for you</h2>
      {!inbox.data && !inbox.error && <Loading />}
      {inbox.data?.length === 0 && <p className="empty panel">Nobody is waiting for your decision.</p>}
      {inbox.data?.map(({ id, toolName, preview, requestedBy, expiresAt }) => (
        <a key={id} className="panel row" href={hrefOf('approvals', id)}>
          <code>{toolName}</code>
          <strong dir="auto">{preview.text}</strong>
          <span className="muted">
            {requestedBy}, until {timeOf(expiresAt)}
          </span>
        </a>
      ))}
      {inbox.showMore && (
        <button className="button" onClick={inbox.showMore}>
          Show more
        </button>
      )}
      <h2>Always allowed</h2>
      {standing.data?.length === 0 && <p className="empty panel">You are asked each time.</p>}
      {standing.data?.map((each) => (
        <section key={each.id} className="panel row" aria-label={each.toolName}>
          <code>{each.toolName}</code>
          <span className="muted">{termsOf(each)}</span>
          <button
            className="button"
            disabled={revoke.busy}
            onClick={() => revoke.run(() => client.revokeStandingApproval(each.id).then(standing.reload))}
          >
            Revoke
          </button>
        </section>
      ))}
    </div>
  );
}

function termsOf({ callsUsed, maxCalls, amountUsed, maxAmount, expiresAt }: StandingApproval): string {
  const calls = maxCalls === null ? `Calls: ${callsUsed}` : `Calls: ${callsUsed} of ${maxCalls}`;
  const amount = maxAmount === null ? [] : [`Amount: ${amountUsed} of ${maxAmount}`];
  return [calls, ...amount, `Until ${expiresAt ? timeOf(expiresAt) : 'revoked'}`].join(' · ');
}
