import { useState } from 'react';
import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { ResolveOutcomeDocument } from '../../kit/operations.generated.js';
import { useAction } from '../../kit/use-action.js';

interface Props {
  call: { id: string; name: string; args: unknown };
  onSettled: () => void;
}

export function SettleOutcome({ call: { id, name, args }, onSettled }: Props) {
  const [note, setNote] = useState('');
  const action = useAction();
  const settle = (happened: boolean) =>
    action.run(async () => {
      if (!confirm(`Record that ${name} ${happened ? 'happened' : 'did not happen'}? This cannot be changed.`)) return;
      await client.mutate(ResolveOutcomeDocument, { id, happened, note });
      onSettled();
    });

  return (
    <section className="card approval panel" aria-label={`Settle ${name}`}>
      <header>
        <code>{name}</code>
        <span className="badge danger">Outcome unknown</span>
      </header>
      <p className="card-text">{JSON.stringify(args, null, 2)}</p>
      <p className="muted">Look in the system that it acts on. The call is not made again either way.</p>
      <label className="field">
        Note for the user (optional)
        <input autoComplete="off" onChange={({ target }) => setNote(target.value)} />
      </label>
      <ErrorNotice error={action.error} />
      <fieldset className="actions" disabled={action.busy}>
        <button className="button" onClick={() => settle(true)}>
          It happened
        </button>
        <button className="button" onClick={() => settle(false)}>
          It did not happen
        </button>
      </fieldset>
    </section>
  );
}
