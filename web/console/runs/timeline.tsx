import { type ReactNode, useCallback } from 'react';
import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { ChildTimelineDocument, type EntryFragment as Entry } from '../../kit/operations.generated.js';
import { useLoad } from '../../kit/use-load.js';
import { inWords, StatusBadge } from '../badge.js';
import { hrefOf } from '../route.js';
import { durationOf, tokensOf } from './format.js';
import { scaleOf } from './scale.js';

const EVERY_MS = 3000;

interface Description {
  label: ReactNode;
  summary?: ReactNode;
  details?: Record<string, unknown>;
}

export function Timeline({ entries, label: name = 'Timeline' }: { entries: Entry[]; label?: string }) {
  if (entries.length === 0) return <p className="empty panel">No worker has started this run.</p>;
  const place = scaleOf(entries);

  return (
    <ol className="timeline panel" aria-label={name}>
      {entries.map((entry, index) => {
        const { label, summary, details } = describe(entry);
        const child = entry.__typename === 'ToolCallEntry' && entry.toolCall.childRun;
        const row = (
          <>
            <span className="label">{label}</span>
            <span className="summary">{summary}</span>
            <span className="track">
              <span className="bar" style={place(entry)} />
            </span>
            <span className="duration">{entry.durationMs === null ? '…' : durationOf(entry.durationMs)}</span>
          </>
        );
        return (
          <li key={index} data-kind={entry.__typename}>
            {details ? (
              <details open={entry.__typename === 'ErrorEntry'}>
                <summary className="row">{row}</summary>
                <Details details={details} />
              </details>
            ) : (
              <div className="row">{row}</div>
            )}
            {child && <ChildTimeline {...child} ended={entry.durationMs !== null} />}
          </li>
        );
      })}
    </ol>
  );
}

function ChildTimeline({ id, agent, ended }: { id: string; agent: string; ended: boolean }) {
  const load = useCallback(() => client.query(ChildTimelineDocument, { id }), [id]);
  const { data, error } = useLoad(load, ended ? undefined : EVERY_MS);
  return (
    <section className="child">
      <a href={hrefOf('runs', id)}>Run of {agent}</a>
      <ErrorNotice error={error} />
      {data && <Timeline entries={data.adminTimeline ?? []} label={`Timeline of ${agent}`} />}
    </section>
  );
}

function describe(entry: Entry): Description {
  switch (entry.__typename) {
    case 'StageEntry':
      return { label: inWords(entry.stage) };
    case 'ModelCallEntry': {
      const firstToken = entry.firstTokenMs === null ? null : durationOf(entry.firstTokenMs);
      const details = { Stage: inWords(entry.stage), 'First token after': firstToken };
      return { label: `Model: ${entry.model}`, summary: entry.inputTokens !== null && tokensOf([entry]), details };
    }
    case 'ToolCallEntry': {
      const { name, status, args, card } = entry.toolCall;
      const details = { Arguments: args, 'Before the edit': entry.proposedArgs, Result: card?.data };
      return { label: <code>{name}</code>, summary: <StatusBadge status={status} />, details };
    }
    case 'ApprovalEntry': {
      const { status, preview, decidedBy } = entry.approval;
      const details = { Asked: preview.text, 'Decided by': decidedBy, Reason: entry.reason };
      return { label: 'Approval', summary: <StatusBadge status={status} />, details };
    }
    case 'CancelEntry':
      return { label: 'Cancelled', summary: entry.cancelledBy && `by ${entry.cancelledBy}` };
    case 'ErrorEntry':
      return { label: 'Error', summary: <code>{entry.code}</code>, details: { Message: entry.message } };
  }
}

function Details({ details }: { details: Record<string, unknown> }) {
  return (
    <dl>
      {Object.entries(details)
        .filter(([, value]) => value != null)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{typeof value === 'string' ? value : <pre>{JSON.stringify(value, null, 2)}</pre>}</dd>
          </div>
        ))}
    </dl>
  );
}
