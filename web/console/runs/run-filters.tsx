import type { RunFilter, RunStatus } from '../../kit/operations.generated.js';
import { inWords } from '../badge.js';

const STATUSES: RunStatus[] = [
  'QUEUED',
  'RUNNING',
  'AWAITING_APPROVAL',
  'AWAITING_CLIENT_TOOL',
  'AWAITING_CALLBACK',
  'COMPLETED',
  'FAILED',
  'CANCELLED',
];

export const NO_CHOICES = { status: '', user: '', from: '', to: '' };
export type Choices = typeof NO_CHOICES;

export function filterOf({ status, user, from, to }: Choices): RunFilter {
  return {
    statuses: status ? [status as RunStatus] : null,
    userId: user.trim() || null,
    from: from ? new Date(from).toJSON() : null,
    to: to ? new Date(to).toJSON() : null,
  };
}

export function RunFilters({ choices, onChange }: { choices: Choices; onChange: (choices: Choices) => void }) {
  const bind = (name: keyof Choices) => ({
    value: choices[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...choices, [name]: target.value }),
  });

  return (
    <search className="filters">
      <label className="field">
        Status
        <select {...bind('status')}>
          <option value="">Any</option>
          {STATUSES.map((status) => (
            <option key={status} value={status}>
              {inWords(status)}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        User
        <input type="search" placeholder="Exact id" {...bind('user')} />
      </label>
      <label className="field">
        From
        <input type="datetime-local" {...bind('from')} />
      </label>
      <label className="field">
        Before
        <input type="datetime-local" {...bind('to')} />
      </label>
    </search>
  );
}
