import { Fragment, memo } from 'react';
import type { Approval } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { ApprovalView } from '../approvals/approval-view.js';
import { PassageView } from '../documents/passage-view.js';
import { focusComposer } from '../page-input.js';
import { CallView } from './call-view.js';
import { InputView } from './input-view.js';
import { Markdown } from './markdown.js';
import { Stages, Todos } from './progress.js';
import { TurnFooter, type TurnProps } from './turn-footer.js';

export const TurnView = memo((props: TurnProps) => {
  const { chat, turn, newest } = props;
  const { runId, status, messages, approvals, earlierCalls, error } = turn;
  const retry = useAction();
  const input = messages.find(({ role }) => role !== 'ASSISTANT');
  const ownCalls = new Set(messages.flatMap(({ toolCalls }) => toolCalls.map(({ id }) => id)));
  const delegated = approvals.filter(
    (approval) => approval.status === 'PENDING' && !ownCalls.has(approval.toolCall.id),
  );
  const ended = status === 'COMPLETED' || status === 'FAILED' || status === 'CANCELLED';

  function tryAgain() {
    focusComposer();
    if (!retry.busy) retry.run(() => client.retry(runId));
  }

  function ask(approval: Approval) {
    const again = approvals.some(({ id, toolCall }) => id !== approval.id && toolCall.id === approval.toolCall.id);
    return <ApprovalView key={approval.id} approval={approval} again={again} onDecided={focusComposer} />;
  }

  return (
    <article className="turn" aria-busy={status === 'RUNNING'}>
      {turn.trigger === 'SCHEDULE' && <p className="system-message">From a schedule</p>}
      {input && <InputView chat={chat} turn={turn} message={input} />}
      {earlierCalls && (
        <div className="earlier-calls">
          <p className="muted">From before this was edited or answered anew. It is not done again.</p>
          {earlierCalls.map((call) => (
            <CallView key={call.id} runId={call.runId ?? runId} call={call} approval={undefined} />
          ))}
        </div>
      )}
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
              if (approval?.status === 'PENDING') return ask(approval);
              return <CallView key={call.id} runId={runId} call={call} approval={approval} />;
            })}
          </Fragment>
        ))}
      {delegated.map(ask)}
      <ErrorNotice error={error} onRetry={newest ? tryAgain : undefined} />
      {error && <ErrorNotice error={retry.error} />}
      {ended && <TurnFooter {...props} />}
    </article>
  );
});
