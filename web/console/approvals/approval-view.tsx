import { useState } from 'react';
import type { Approval, Decision } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';
import { CardBody } from '../chat/card-body.js';
import { timeOf } from '../runs/format.js';
import { ArgumentFields, argumentsOf, asFieldFaults, FieldFaults, fieldsOf } from './argument-fields.js';
import { StandingFields, standingOf } from './standing-fields.js';

const SUBMIT = { ask: 'Approve', edit: 'Approve with changes', reject: 'Reject', stand: 'Approve and allow' };
type Mode = keyof typeof SUBMIT;

interface Props {
  approval: Approval;
  /** Its call was approved before, with another preview. */
  again?: boolean;
  onDecided: () => void;
}

/** A pending approval, for someone who may decide it. */
export function ApprovalView({ approval, again, onDecided }: Props) {
  const [mode, setMode] = useState<Mode>('ask');
  const action = useAction();
  const { id: approvalId, editable, approvers, afterUntrusted } = approval;
  const fields = fieldsOf(approval.inputSchema, approval.toolCall.args).filter(
    ({ name }) => editable?.includes(name) ?? true,
  );

  const faults = action.error instanceof FieldFaults ? action.error : undefined;

  function decisionOf(form: FormData): Omit<Decision, 'approvalId'> {
    if (mode === 'reject') return { approve: false, reason: (form.get('reason') as string).trim() || undefined };
    if (mode === 'stand') return { approve: true, standing: standingOf(form) };
    return { approve: true, editedArgs: mode === 'edit' ? argumentsOf(fields, form) : undefined };
  }

  const switchTo = (next: Mode, label: string) => (
    <button type="button" className="button" onClick={() => setMode(next)}>
      {label}
    </button>
  );

  return (
    <div role="group" aria-label="Approval">
      <form
        className="card approval panel"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          action.run(async () => {
            await client.decideApproval({ approvalId, ...decisionOf(form) }).catch((refusal: Error) => {
              throw asFieldFaults(refusal, fields, form);
            });
            onDecided();
          });
        }}
      >
        <header>
          <code>{approval.toolName}</code>
          <span className="badge warn">Needs your approval</span>
        </header>
        {again && (
          <p className="caution">This has changed since you approved it, so nothing was done. Look at it again.</p>
        )}
        <CardBody card={approval.preview} />
        {approvers && (
          <p className="muted">
            Asked by <strong>{approval.requestedBy}</strong>. Open until {timeOf(approval.expiresAt)}.
          </p>
        )}
        {afterUntrusted.length > 0 && (
          <p className="caution">
            Before this, the assistant read text that outsiders may have written, from {afterUntrusted.join(', ')}.
            Check that this is really wanted.
          </p>
        )}
        {mode === 'edit' && <ArgumentFields fields={fields} faults={faults} />}
        {mode === 'stand' && <StandingFields approval={approval} />}
        {mode === 'reject' && (
          <label className="field">
            {approvers ? 'Say why (optional)' : 'Tell the agent why (optional)'}
            <input name="reason" autoFocus autoComplete="off" />
          </label>
        )}
        {!faults && <ErrorNotice error={action.error} />}
        <fieldset className="actions" disabled={action.busy}>
          <button className="button primary">{SUBMIT[mode]}</button>
          {mode === 'ask' && approval.mayStand && switchTo('stand', 'Always allow…')}
          {mode === 'ask' && fields.length > 0 && switchTo('edit', 'Edit')}
          {mode === 'ask' ? switchTo('reject', 'Reject…') : switchTo('ask', 'Back')}
        </fieldset>
      </form>
    </div>
  );
}
