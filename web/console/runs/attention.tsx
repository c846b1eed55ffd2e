import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { AttentionDocument } from '../../kit/operations.generated.js';
import { useLoad } from '../../kit/use-load.js';
import { hrefOf } from '../route.js';
import { timeOf } from './format.js';

const load = () => client.query(AttentionDocument, {});

export function Attention({ everyMs }: { everyMs: number }) {
  const { data, error, reload } = useLoad(load, everyMs);
  if (!data) return <ErrorNotice error={error} onRetry={reload} />;
  const { adminPendingApprovals: approvals, adminUnknownOutcomes: calls } = data;

  return (
    <div className="attention">
      <Group
        title="Pending approvals"
        tone="warn"
        none="Nobody is being asked anything."
        more={approvals.pageInfo.hasNextPage}
        items={approvals.nodes.map(({ id, runId, preview, toolCall, expiresAt }) => ({
          id,
          runId,
          what: preview.text,
          note: `${toolCall.run.userId}, until ${timeOf(expiresAt)}`,
        }))}
      />
      <Group
        title="Unknown outcomes"
        tone="danger"
        none="Every tool call has a known result."
        more={calls.pageInfo.hasNextPage}
        items={calls.nodes.map(({ id, name, run }) => ({
          id,
          runId: run.id,
          what: name,
          note: `${run.userId}, ${timeOf(run.createdAt)}`,
        }))}
      />
    </div>
  );
}

interface GroupProps {
  title: string;
  tone: string;
  none: string;
  more: boolean;
  items: { id: string; runId: string; what: string; note: string }[];
}

function Group({ title, tone, none, more, items }: GroupProps) {
  return (
    <section className="panel" aria-label={title}>
      <h2>
        {title} <span className={`badge ${items.length > 0 ? tone : ''}`}>{`${items.length}${more ? '+' : ''}`}</span>
      </h2>
      {items.length === 0 && <p className="muted">{none}</p>}
      <ul>
        {items.map(({ id, runId, what, note }) => (
          <li key={id}>
            <a href={hrefOf('runs', runId)}>{what}</a>
            <span className="muted">{note}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
