import type { Rating, RunFilter, RunStatus } from '../../kit/operations.generated.js';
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

export const RATINGS: Record<Rating, string> = { UP: 'Good', DOWN: 'Bad' };

export const NO_CHOICES = { status: '', rating: '', user: '', from: '', fromTime: '', to: '', toTime: '' };
export type Choices = typeof NO_CHOICES;

/** The choices come from the address, so they may be anything. */
export function filterOf({ status, rating, user, from, fromTime, to, toTime }: Choices): RunFilter {
  const moment = (day: string, time: string) => (day ? new Date(`${day}T${time || '00:00'}`).toJSON() : null);
  return {
    statuses: STATUSES.filter((known) => known === status),
    rating: Object.hasOwn(RATINGS, rating) ? (rating as Rating) : null,
    userId: user.trim() || null,
    from: moment(from, fromTime),
    to: moment(to, toTime),
  };
}

export function RunFilters({ choices, onChange }: { choices: Choices; onChange: (changes: Partial<Choices>) => void }) {
  const bind = (name: keyof Choices) => ({
    value: choices[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ [name]: target.value }),
  });
  const moment = (label: string, name: 'from' | 'to') => (
    <div className="moment">
      <label className="field">
        {label}
        <input type="date" {...bind(name)} />
      </label>
      <div className="field">
        <input type="time" aria-label={`Time of day for ${label}`} disabled={!choices[name]} {...bind(`${name}Time`)} />
      </div>
    </div>
  );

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
        Rating
        <select {...bind('rating')}>
          <option value="">Any</option>
          {Object.entries(RATINGS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {moment('From', 'from')}
      {moment('Before', 'to')}
    </search>
  );
}
