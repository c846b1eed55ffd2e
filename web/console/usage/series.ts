import type { UsageRowFragment as Row } from '../../kit/operations.generated.js';

export const GROUPS = {
  MODEL: { label: 'Model', field: 'model', unnamed: 'No model' },
  AGENT: { label: 'Agent', field: 'agent', unnamed: 'Transcription' },
  TENANT: { label: 'Tenant', field: 'tenantId', unnamed: 'No tenant' },
  USER: { label: 'User', field: 'userId', unnamed: 'Erased users' },
} as const;
export type Group = keyof typeof GROUPS;

export const MEASURES = {
  Tokens: (row: Row) => row.inputTokens + row.outputTokens,
  Cost: (row: Row) => row.cost,
  Requests: (row: Row) => row.requests,
};
export type Measure = keyof typeof MEASURES;

export interface Series {
  name: string;
  rows: Row[];
}

export const sumOf = (rows: Row[], valueOf: (row: Row) => number): number =>
  rows.reduce((sum, row) => sum + valueOf(row), 0);

/** The largest first. */
export function seriesOf(rows: Row[], group: Group, measure: Measure): Series[] {
  const { field, unnamed } = GROUPS[group];
  const byKey = new Map<string | null, Row[]>();
  for (const row of rows) byKey.set(row[field], [...(byKey.get(row[field]) ?? []), row]);
  return [...byKey]
    .map(([key, own]) => ({ name: key ?? unnamed, rows: own }))
    .sort((a, b) => sumOf(b.rows, MEASURES[measure]) - sumOf(a.rows, MEASURES[measure]));
}

/** The last so many UTC days, oldest first, as 2027-01-31. */
export function lastDays(count: number): string[] {
  return Array.from({ length: count }, (_, index) =>
    new Date(Date.now() - (count - 1 - index) * 86_400_000).toISOString().slice(0, 10),
  );
}

export function amountOf(value: number): string {
  return value.toLocaleString(undefined, value < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 });
}
