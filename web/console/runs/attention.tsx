import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { PendingApprovalsDocument, UnknownOutcomesDocument } from '../../kit/operations.generated.js';
import { hrefOf } from '../route.js';
import { type Pages, useKeptCount, usePages } from '../use-pages.js';
import { timeOf, userOf } from './format.js';

interface Item {
  id: string;
  runId: string;
  what: string;
  note: string;
}

async function loadApprovals(after?: string) {
  const { nodes, pageInfo } = (await client.query(PendingApprovalsDocument, { after })).page;
  const items = nodes.map(({ id, runId, toolName, preview, toolCall, expiresAt }): Item => ({
    id,
    runId,
    what: `${toolName}: ${preview.text}`,
    note: `${userOf(toolCall.run)}, until ${timeOf(expiresAt)}`,
  }));
  return { nodes: items, pageInfo };
}

async function loadOutcomes(after?: string) {
  const { nodes, pageInfo } = (await client.query(UnknownOutcomesDocument, { after })).page;
  const items = nodes.map(({ id, name, run }): Item => ({
    id,
    runId: run.id,
    what: name,
    note: `${userOf(run)}, ${timeOf(run.createdAt)}`,
  }));
  return { nodes: items, pageInfo };
}

export function Attention({ everyMs }: { everyMs: number }) {
  const approvals = usePages(loadApprovals, everyMs, useKeptCount('approvalPages'));
  const outcomes = usePages(loadOutcomes, everyMs, useKeptCount('outcomePages'));
  return (
    <div className="attention">
      <Group title="Pending approvals" tone="warn" none="Nobody is being asked anything." pages={approvals} />
      <Group title="Unknown outcomes" tone="danger" none="Every tool call has a known result." pages={outcomes} />
    </div>
  );
}

interface GroupProps {
  title: string;
  tone: string;
  none: string;
  pages: Pages<Item>;
}

function Group({ title, tone, none, pages: { data: items, error, reload, showMore } }: GroupProps) {
  if (!items) return <ErrorNotice error={error} onRetry={reload} />;
  return (
    <section className="panel" aria-label={title}>
      <h2>
        {title}{' '}
        <span className={`badge ${items.length > 0 ? tone : ''}`}>{`${items.length}${showMore ? '+' : ''}`}</span>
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
      {showMore && (
        <button className="button" onClick={showMore}>
          Show more
        </button>
      )}
    </section>
  );
}
