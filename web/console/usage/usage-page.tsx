import { useCallback } from 'react';
import { client } from '../../kit/connection.js';
import { ErrorNotice, Loading } from '../../kit/notice.js';
import { UsageDocument, type UsageRowFragment as Row } from '../../kit/operations.generated.js';
import { useLoad } from '../../kit/use-load.js';
import { useChoices } from '../route.js';
import { AuditLog } from './audit-log.js';
import { ExportButton } from './export-button.js';
import {
  amountOf,
  type Group,
  GROUPS,
  lastDays,
  type Measure,
  MEASURES,
  type Series,
  seriesOf,
  sumOf,
} from './series.js';
import { COLOURS, UsageChart } from './usage-chart.js';

const EVERY_MS = 30_000;
const PERIODS = [7, 30, 90];
const MOST_ROWS = 100;

const COLUMNS: Record<string, (row: Row) => number> = {
  Requests: MEASURES.Requests,
  'Input tokens': (row) => row.inputTokens,
  'Output tokens': (row) => row.outputTokens,
  Cost: MEASURES.Cost,
};

export function UsagePage() {
  const [choices, choose] = useChoices({ days: '30', by: 'MODEL', show: 'Tokens' });
  const period = PERIODS.find((known) => String(known) === choices.days) ?? 30;
  const group = Object.hasOwn(GROUPS, choices.by) ? (choices.by as Group) : 'MODEL';
  const measure = Object.hasOwn(MEASURES, choices.show) ? (choices.show as Measure) : 'Tokens';
  const days = lastDays(period);
  const from = `${days[0]}T00:00:00Z`;

  return (
    <div className="page">
      <header>
        <h1>Usage</h1>
        <ExportButton label="Export usage" file="usage.csv" query={`?from=${from}`} />
      </header>
      <search className="filters">
        <label className="field">
          Period
          <select value={period} onChange={({ target }) => choose({ days: target.value })}>
            {PERIODS.map((count) => (
              <option key={count} value={count}>
                Last {count} days
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          Show
          <select value={measure} onChange={({ target }) => choose({ show: target.value })}>
            {Object.keys(MEASURES).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label className="field">
          By
          <select value={group} onChange={({ target }) => choose({ by: target.value })}>
            {Object.entries(GROUPS).map(([value, { label }]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </search>
      <Report key={`${from} ${group}`} {...{ days, from, group, measure }} />
      <AuditLog />
    </div>
  );
}

function Report({ days, from, group, measure }: { days: string[]; from: string; group: Group; measure: Measure }) {
  const load = useCallback(() => client.query(UsageDocument, { from, group }), [from, group]);
  const { data, error, reload } = useLoad(load, EVERY_MS);
  const series = seriesOf(data?.usage ?? [], group, measure);
  const estimated = sumOf(data?.usage ?? [], (row) => row.estimatedRequests);

  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {!data && !error && <Loading />}
      {data && series.length === 0 && (
        <p className="empty panel">No model was called in this period. The demo model is not counted.</p>
      )}
      {series.length > 0 && (
        <>
          <UsageChart days={days} series={series} measure={measure} />
          <Totals series={series} label={GROUPS[group].label} />
        </>
      )}
      {series.length > MOST_ROWS && <p className="muted">These are the largest {MOST_ROWS}. The export has all.</p>}
      {estimated > 0 && (
        <p className="muted">
          Requests whose tokens are estimates, as the provider reported none: {amountOf(estimated)}.
        </p>
      )}
    </>
  );
}

function Totals({ series, label }: { series: Series[]; label: string }) {
  const cells = (rows: Row[]) =>
    Object.entries(COLUMNS).map(([name, valueOf]) => (
      <td key={name} className="amount">
        {amountOf(sumOf(rows, valueOf))}
      </td>
    ));
  return (
    <div className="report panel" tabIndex={0}>
      <table aria-label="Totals">
        <thead>
          <tr>
            <th>{label}</th>
            {Object.keys(COLUMNS).map((name) => (
              <th key={name} className="amount">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {series.slice(0, MOST_ROWS).map(({ name, rows }, index) => (
            <tr key={index}>
              <td>
                <span className="swatch" data-colour={Math.min(index, COLOURS - 1)} /> {name}
              </td>
              {cells(rows)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td>All</td>
            {cells(series.flatMap(({ rows }) => rows))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
