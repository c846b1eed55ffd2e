import type { Todo, Turn } from 'tercet/client';
import { inWords } from '../badge.js';
import { Icon, type IconName } from '../icon.js';

const STAGES = ['INTENT', 'EXECUTION', 'ORGANIZATION'] as const;

const TODO_ICONS: Record<Todo['status'], IconName> = {
  PENDING: 'circle',
  IN_PROGRESS: 'circle',
  COMPLETED: 'check',
  FAILED: 'close',
  UNCONFIRMED: 'dash',
};

export function Stages({ turn: { stage, status } }: { turn: Turn }) {
  const current = status === 'COMPLETED' ? STAGES.length : stage ? STAGES.indexOf(stage) : -1;
  return (
    <ol className="stages" aria-label="Stages">
      {STAGES.map((name, index) => (
        <li key={name} data-done={index < current} aria-current={index === current && 'step'}>
          {index === current && status === 'RUNNING' ? (
            <span className="spinner" />
          ) : (
            <Icon name={index < current ? 'check' : 'circle'} />
          )}
          {inWords(name)}
        </li>
      ))}
      {((status === 'QUEUED' && !stage) || status === 'AWAITING_CLIENT_TOOL') && (
        <li className="badge">{inWords(status)}</li>
      )}
    </ol>
  );
}

export function Todos({ turn: { todos, status: runStatus } }: { turn: Turn }) {
  if (todos.length === 0) return null;
  return (
    <ul className="todos" aria-label="Plan">
      {todos.map(({ key, title, status }) => (
        <li key={key} data-status={status}>
          <span className="mark" role="img" aria-label={inWords(status)} title={inWords(status)}>
            {status === 'IN_PROGRESS' && runStatus === 'RUNNING' ? (
              <span className="spinner" />
            ) : (
              <Icon name={TODO_ICONS[status] ?? 'circle'} />
            )}
          </span>
          {title}
        </li>
      ))}
    </ul>
  );
}
