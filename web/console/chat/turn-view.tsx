import { Fragment, memo } from 'react';
import type { Message, Turn } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { ApprovalView } from '../approvals/approval-view.js';
import { PassageView } from '../documents/passage-view.js';
import { hrefOf } from '../route.js';
import { AttachmentView } from './attachment-view.js';
import { CallView } from './call-view.js';
import { Markdown } from './markdown.js';
import { Stages, Todos } from './progress.js';

interface Props {
  turn: Turn;
  newest: boolean;
  admin: boolean;
}

export const TurnView = memo(({ turn, newest, admin }: Props) => {
  const { runId, status, messages, approvals, error } = turn;
  const retry = useAction();
  const input = messages.find(({ role }) => role !== 'ASSISTANT');
  const ownCalls = new Set(messages.flatMap(({ toolCalls }) => toolCalls.map(({ id }) => id)));
  const delegated = approvals.filter(
    (approval) => approval.status === 'PENDING' && !ownCalls.has(approval.toolCall.id),
  );
  const ended = status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED';

  return (
    <article className="turn" aria-busy={status === 'RUNNING'}>
      {turn.trigger === 'SCHEDULE' && <p className="system-message">From a schedule</p>}
      {input && <Input message={input} />}
      {(!ended || (newest && status === 'COMPLETED')) && <Stages turn={turn} />}
      <Todos turn={turn} />
      {messages
        .filter((message) => message !== input)
        .map(({ id, text, truncated, sources, toolCalls }) => (
          <Fragment key={id}>
            {text && <Markdown text={text} />}
            {sources && (
              <section className="sources" aria-label="Sources">
                {sources.map((source) => (
                  <PassageView key={source.mark} passage={source} />
                ))}
              </section>
            )}
            {truncated && <p className="badge">Cut short by the length limit</p>}
            {toolCalls.map((call) => {
              const approval = approvals.findLast(({ toolCall }) => toolCall.id === call.id);
              if (approval?.status === 'PENDING')
                return <ApprovalView key={approval.id} approval={approval} onDecided={focusComposer} />;
              return <CallView key={call.id} runId={runId} call={call} approval={approval} />;
            })}
          </Fragment>
        ))}
      {delegated.map((approval) => (
        <ApprovalView key={approval.id} approval={approval} onDecided={focusComposer} />
      ))}
      <ErrorNotice error={error} onRetry={newest ? () => retry.run(() => client.retry(runId)) : undefined} />
      <ErrorNotice error={retry.error} />
      {ended && (admin || status === 'CANCELLED') && (
        <footer>
          {status === 'CANCELLED' && <span className="badge">Stopped</span>}
          {admin && <a href={hrefOf('runs', runId)}>Timeline</a>}
        </footer>
      )}
    </article>
  );
});

function focusComposer() {
  document.getElementById('message')?.focus();
}

function Input({ message: { role, text, attachments } }: { message: Message }) {
  if (role === 'SYSTEM')
    return (
      <p className="system-message" dir="auto">
        {text}
      </p>
    );
  return (
    <div className="user-message">
      {attachments.map((attachment) => (
        <AttachmentView key={attachment.id} attachment={attachment} />
      ))}
      {text && <p dir="auto">{text}</p>}
    </div>
  );
}
