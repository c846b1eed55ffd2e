import { useCallback, useEffect, useState } from 'react';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { type RunFilter, type RunRowFragment, RunsDocument } from '../../kit/operations.generated.js';
import { StatusBadge } from '../badge.js';
import { hrefOf, useChoices } from '../route.js';
import { useKeptCount, usePages } from '../use-pages.js';
import { Attention } from './attention.js';
import { lengthOf, timeOf, tokensOf, userOf } from './format.js';
import { filterOf, NO_CHOICES, RATINGS, RunFilters } from './run-filters.js';

const EVERY_MS = 10_000;
const TYPING_PAUSE_MS = 250;

/** So that the way back from a run leads to the same list. */
let lastHref = hrefOf('runs');
export const hrefOfLastList = (): string => lastHref;

export function RunsPage() {
  const [{ pages: _pages, ...choices }, choose] = useChoices({ ...NO_CHOICES, pages: '1' });
  const filter = JSON.stringify(filterOf(choices));
  const [settled, setSettled] = useState(filter);

  useEffect(() => {
    lastHref = location.hash;
  });

  useEffect(() => {
    const timer = setTimeout(() => setSettled(filter), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [filter]);

  return (
    <div className="page">
      <h1>Runs</h1>
      <Attention everyMs={EVERY_MS} />
      <RunFilters choices={choices} onChange={(changes) => choose({ ...changes, pages: '1' })} />
      <RunList key={settled} filter={settled} />
    </div>
  );
}

function RunList({ filter }: { filter: string }) {
  const loadPage = useCallback(
    async (after?: string) =>
      (await client.query(RunsDocument, { filter: JSON.parse(filter) as RunFilter, after })).adminRuns,
    [filter],
  );
  const { data: runs, error, reload, showMore } = usePages(loadPage, EVERY_MS, useKeptCount('pages'));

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
              {run.rating && (
                <span className={`badge ${run.rating === 'UP' ? 'good' : 'danger'}`}>
                  Rated {RATINGS[run.rating].toLowerCase()}
                </span>
              )}
              <a href={hrefOf('runs', run.id)}>{run.input.text.slice(0, 200) || 'An attachment'}</a>
            </td>
            <td>
              <StatusBadge status={run.status} />
            </td>
            <td className="user" title={userOf(run)}>
              {userOf(run)}
            </td>
            <td>{timeOf(run.createdAt)}</td>
            <td>{lengthOf(run)}</td>
            <td>{tokensOf(run.usage)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
