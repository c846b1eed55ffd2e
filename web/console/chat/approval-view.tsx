import { useState } from 'react';
import type { Approval, Decision } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { ArgumentFields, argumentsOf, fieldsOf } from './argument-fields.js';
import { CardBody } from './card-body.js';

type Mode = 'ask' | 'edit' | 'reject';

export function ApprovalView({ approval }: { approval: Approval }) {
  const [mode, setMode] = useState<Mode>('ask');
  const action = useAction();
  const fields = fieldsOf(approval.inputSchema, approval.toolCall.args);

  function decisionOf(form: FormData): Omit<Decision, 'approvalId'> {
    if (mode === 'reject') return { approve: false, reason: (form.get('reason') as string).trim() || undefined };
    return { approve: true, editedArgs: mode === 'edit' ? argumentsOf(fields, form) : undefined };
  }

  const switchTo = (next: Mode, label: string) => (
    <button type="button" className="button" onClick={() => setMode(next)}>
      {label}
    </button>
  );

  return (
    <form
      className="card approval panel"
      aria-label="Approval"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        action.run(async () => {
          await client.decide(approval.runId, [{ approvalId: approval.id, ...decisionOf(form) }]);
          document.getElementById('message')?.focus();
        });
      }}
    >
      <header>
        <code>{approval.toolCall.name}</code>
        <span className="badge warn">Needs your approval</span>
      </header>
      <CardBody card={approval.preview} />
      {mode === 'edit' && <ArgumentFields fields={fields} />}
      {mode === 'reject' && (
        <label className="field">
          Tell the agent why (optional)
          <input name="reason" autoFocus autoComplete="off" />
        </label>
      )}
      <ErrorNotice error={action.error} />
      <fieldset className="actions" disabled={action.busy}>
        <button className="button primary">
          {{ ask: 'Approve', edit: 'Approve with changes', reject: 'Reject' }[mode]}
        </button>
        {mode === 'ask' && fields.length > 0 && switchTo('edit', 'Edit')}
        {mode === 'ask' ? switchTo('reject', 'Reject…') : switchTo('ask', 'Back')}
      </fieldset>
    </form>
  );
}
