const TONES: Record<string, string> = {
  COMPLETED: 'good',
  SUCCEEDED: 'good',
  APPROVED: 'good',
  RUNNING: 'info',
  QUEUED: 'info',
  PENDING: 'warn',
  DEFERRED: 'warn',
  AWAITING_APPROVAL: 'warn',
  AWAITING_CLIENT_TOOL: 'warn',
  AWAITING_CALLBACK: 'warn',
  PAUSED: 'warn',
  ACTIVE: 'good',
  READY: 'good',
  INDEXING: 'info',
  FAILED: 'danger',
  OUTCOME_UNKNOWN: 'danger',
};

/** AWAITING_APPROVAL reads "Awaiting approval". */
export function inWords(value: string): string {
  return value.charAt(0) + value.slice(1).toLowerCase().replaceAll('_', ' ');
}

export function StatusBadge({ status }: { status: string }) {
  return <span className={`badge ${TONES[status] ?? ''}`}>{inWords(status)}</span>;
}
