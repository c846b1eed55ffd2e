import type { Approval, Decision } from 'tercet/client';

const DAY_MS = 86_400_000;
const PERIODS = { 'A day': 1, 'A week': 7, '30 days': 30, 'Until revoked': 0 };

export function standingOf(form: FormData): Decision['standing'] {
  const numberOf = (name: string) => (form.get(name) ? Number(form.get(name)) : undefined);
  const days = numberOf('days');
  const expiresAt = days ? new Date(Date.now() + days * DAY_MS).toISOString() : undefined;
  return { expiresAt, maxCalls: numberOf('maxCalls'), maxAmount: numberOf('maxAmount') };
}

export function StandingFields({ approval: { toolName, amount } }: { approval: Approval }) {
  return (
    <>
      <p className="muted">
        Later calls of <code>{toolName}</code> will run without asking, within these limits. An empty field sets none.
      </p>
      <div className="arguments">
        <label className="field">
          Most calls
          <input name="maxCalls" type="number" min={1} defaultValue={10} autoFocus />
        </label>
        {amount !== null && (
          <label className="field">
            Total amount (this call is {amount})
            <input name="maxAmount" type="number" min={0} step="any" />
          </label>
        )}
        <label className="field">
          For
          <select name="days" defaultValue={7}>
            {Object.entries(PERIODS).map(([label, days]) => (
              <option key={days} value={days}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </div>
    </>
  );
}
