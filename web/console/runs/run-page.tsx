import { useCallback } from 'react';
import { client, download } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { RunDetailDocument, ScenarioDocument } from '../../kit/operations.generated.js';
import { useAction } from '../../kit/use-action.js';
import { useLoad } from '../../kit/use-load.js';
import { StatusBadge } from '../badge.js';
import { Markdown } from '../chat/markdown.js';
import { hrefOf } from '../route.js';
import { lengthOf, timeOf, tokensOf, userOf } from './format.js';
import { RATINGS } from './run-filters.js';
import { hrefOfLastList } from './runs-page.js';
import { SettleOutcome } from './settle-outcome.js';
import { Timeline } from './timeline.js';

const EVERY_MS = 3000;

export function RunPage({ id }: { id: string }) {
  const load = useCallback(() => client.query(RunDetailDocument, { id }), [id]);
  const { data, error, reload } = useLoad(load, EVERY_MS);
  const cancel = useAction();
  const saving = useAction();
  const run = data?.run;

  async function saveScenario() {
    if (
      !confirm(
        "The file holds this user's data: their conversation, files, identity and tool results. The audit log records that you took it.",
      )
    )
      return;
    const { adminScenario } = await client.mutate(ScenarioDocument, { runId: id });
    download(new Blob([adminScenario], { type: 'application/yaml' }), `run-${id.slice(-8)}.yaml`);
  }

  return (
    <div className="page">
      <a className="back" href={hrefOfLastList()}>
        ← All runs
      </a>
      <ErrorNotice error={error ?? cancel.error ?? saving.error} />
      {!data && !error && <Loading />}
      {data && !run && <p className="empty panel">There is no such run.</p>}
      {run && (
        <>
          <header>
            <h1 dir="auto">{run.input.text || 'An attachment'}</h1>
            <div className="actions">
              <button className="button" disabled={saving.busy} onClick={() => saving.run(saveScenario)}>
                Save as a scenario
              </button>
              {!run.finishedAt && (
                <button
                  className="button"
                  disabled={cancel.busy}
                  onClick={() =>
                    confirm(`Cancel this run of ${userOf(run)}? What it has done stays done.`) &&
                    cancel.run(() => client.cancel(id).then(reload))
                  }
                >
                  Cancel run
                </button>
              )}
            </div>
          </header>
          <dl className="facts">
            {Object.entries({
              Status: <StatusBadge status={run.status} />,
              User: userOf(run),
              Agent: run.agent,
              ...(run.parent && { 'Asked by': <a href={hrefOf('runs', run.parent.id)}>{run.parent.agent}</a> }),
              ...(run.rating && { Rating: [RATINGS[run.rating], run.ratingComment].filter(Boolean).join(': ') }),
              ...(run.replaced && { Hidden: 'By an edit, or a new answer' }),
              Sent: timeOf(run.createdAt),
              Took: lengthOf(run),
              Tokens: tokensOf(run.usage),
              Run: <code>{run.id}</code>,
            }).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          {run.toolCalls
            .filter(({ status }) => status === 'OUTCOME_UNKNOWN')
            .map((call) => (
              <SettleOutcome key={call.id} call={call} onSettled={reload} />
            ))}
          <h2>Timeline</h2>
          <Timeline entries={data.adminTimeline ?? []} />
          {run.answer && (
            <>
              <h2>Answer</h2>
              <Markdown text={run.answer.text} />
            </>
          )}
        </>
      )}
    </div>
  );
}
