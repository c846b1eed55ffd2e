import { useCallback, useEffect, useState } from 'react';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { type RunRowFragment, RunsDocument } from '../../kit/operations.generated.js';
import { StatusBadge } from '../badge.js';
import { hrefOf } from '../route.js';
import { usePages } from '../use-pages.js';
import { Attention } from './attention.js';
import { lengthOf, timeOf, tokensOf, userOf } from './format.js';
import { type Choices, filterOf, NO_CHOICES, RunFilters } from './run-filters.js';

const EVERY_MS = 10_000;
const TYPING_PAUSE_MS = 250;

/** So that the way back from a run leads to the same list. */
let lastChoices = NO_CHOICES;

export function RunsPage() {
  const [choices, setChoices] = useState(lastChoices);
  const [settled, setSettled] = useState(choices);

  useEffect(() => {
    lastChoices = choices;
    const timer = setTimeout(() => setSettled(choices), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [choices]);

  return (
    <div className="page">
      <h1>Runs</h1>
      <Attention everyMs={EVERY_MS} />
      <RunFilters choices={choices} onChange={setChoices} />
      <RunList key={JSON.stringify(settled)} choices={settled} />
    </div>
  );
}

function RunList({ choices }: { choices: Choices }) {
  const loadPage = useCallback(
    async (after?: string) => (await client.query(RunsDocument, { filter: filterOf(choices), after })).adminRuns,
    [choices],
  );
  const { data: runs, error, reload, showMore } = usePages(loadPage, EVERY_MS);

  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {!runs && !error && <Loading />}
      {runs && (runs.length > 0 ? <RunTable runs={runs} /> : <p className="empty panel">No run matches.</p>)}
      {showMore && (
        <button className="button" onClick={showMore}>
          Show more
        </button>
      )}
    </>
  );
}

function RunTable({ runs }: { runs: RunRowFragment[] }) {
  return (
    <table className="runs panel">
      <thead>
        <tr>
          <th>Message</th>
          <th>Status</th>
          <th>User</th>
          <th>Sent</th>
          <th>Took</th>
          <th>Tokens</th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.id}>
            <td>
              {run.agent !== 'default' && <span className="badge">{run.agent}</span>}{' '}
              <a href={hrefOf('runs', run.id)}>{run.input.text.slice(0, 200) || 'An attachment'}</a>
            </td>
            <td>
              <StatusBadge status={run.status} />
            </td>
            <td>{userOf(run)}</td>
            <td>{timeOf(run.createdAt)}</td>
            <td>{lengthOf(run)}</td>
            <td>{tokensOf(run.usage)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
