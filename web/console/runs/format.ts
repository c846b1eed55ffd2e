import type { RunRowFragment } from '../../kit/operations.generated.js';

const TIME = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

export function timeOf(iso: string): string {
  return TIME.format(new Date(iso));
}

export function durationOf(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export function lengthOf({ createdAt, finishedAt }: RunRowFragment): string {
  return finishedAt ? durationOf(Date.parse(finishedAt) - Date.parse(createdAt)) : '–';
}

export function tokensOf(usage: RunRowFragment['usage']): string {
  if (usage.every(({ inputTokens }) => inputTokens === null)) return '–';
  const total = (of: 'inputTokens' | 'outputTokens') =>
    usage.reduce((sum, one) => sum + (one[of] ?? 0), 0).toLocaleString();
  return `${total('inputTokens')} in, ${total('outputTokens')} out`;
}

export function userOf({ userId, tenantId }: Pick<RunRowFragment, 'userId' | 'tenantId'>): string {
  return tenantId ? `${userId} (${tenantId})` : userId;
}
