import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { AuditLogDocument } from '../../kit/operations.generated.js';
import { hrefOf } from '../route.js';
import { timeOf } from '../runs/format.js';
import { usePages } from '../use-pages.js';
import { ExportButton } from './export-button.js';

const EVERY_MS = 30_000;

const loadPage = async (after?: string) => (await client.query(AuditLogDocument, { after })).auditLog;

export function AuditLog() {
  const { data: entries, error, reload, showMore } = usePages(loadPage, EVERY_MS);
  return (
    <>
      <header>
        <h2>Audit log</h2>
        <ExportButton label="Export the audit log" file="audit.csv" />
      </header>
      <ErrorNotice error={error} onRetry={reload} />
      {!entries && !error && <Loading />}
      {entries?.length === 0 && <p className="empty panel">Nothing has been decided or changed yet.</p>}
      {entries && entries.length > 0 && (
        <div className="report panel" tabIndex={0}>
          <table aria-label="Audit log">
            <thead>
              <tr>
                {['When', 'Who', 'What', 'Tool', 'For', 'Run'].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {entries.map(({ id, at, actor, action, toolName, userId, tenantId, runId }) => (
                <tr key={id}>
                  <td>{timeOf(at)}</td>
                  <td>{actor ?? '–'}</td>
                  <td>{action.replace(/[._]/g, ' ')}</td>
                  <td>{toolName && <code>{toolName}</code>}</td>
                  <td>{`${userId ?? 'An erased user'}${tenantId ? ` (${tenantId})` : ''}`}</td>
                  <td>{runId && <a href={hrefOf('runs', runId)}>Open</a>}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {showMore && (
        <button className="button" onClick={showMore}>
          Show more
        </button>
      )}
    </>
  );
}
