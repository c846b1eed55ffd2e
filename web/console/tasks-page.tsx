import type { Schedule } from 'tercet/client';
import { client } from '../kit/connection.js';
import { ErrorNotice, Loading } from '../kit/notice.js';
import { useAction } from '../kit/use-action.js';
import { useLoad } from '../kit/use-load.js';
import { StatusBadge } from './badge.js';
import { ProgressBar } from './progress-bar.js';
import { hrefOf } from './route.js';
import { timeOf } from './runs/format.js';
import { usePages } from './use-pages.js';

const EVERY_MS = 3000;
const loadTasks = (after?: string) => client.tasks({ first: 30, after });
const loadSchedules = () => client.schedules();

export function TasksPage() {
  const tasks = usePages(loadTasks, EVERY_MS);
  const schedules = useLoad(loadSchedules, EVERY_MS);
  const action = useAction();

  const button = (label: string, work: () => Promise<unknown>, question?: string) => (
    <button
      className="button"
      disabled={action.busy}
      onClick={() =>
        (!question || confirm(question)) && action.run(() => work().then(tasks.reload).then(schedules.reload))
      }
    >
      {label}
    </button>
  );

  return (
    <div className="page rows">
      <h1>Tasks and schedules</h1>
      <ErrorNotice error={action.error ?? tasks.error ?? schedules.error} />
      <h2>Under way</h2>
      {!tasks.data && !tasks.error && <Loading />}
      {tasks.data?.length === 0 && <p className="empty panel">Nothing is going on in the background.</p>}
      {tasks.data?.map(({ id, rootSessionId, status, createdAt, toolCalls: [call] }) => (
        <section key={id} className="panel row" aria-label={call?.name}>
          <a href={hrefOf('chat', rootSessionId)}>
            <code>{call?.name}</code>
          </a>
          <StatusBadge status={status} />
          <span className="muted">Since {timeOf(createdAt)}</span>
          {call?.progress && <ProgressBar progress={call.progress} />}
          {button('Cancel', () => client.cancel(id), `Cancel ${call?.name}?`)}
        </section>
      ))}
      {tasks.showMore && (
        <button className="button" onClick={tasks.showMore}>
          Show more
        </button>
      )}
      <h2>Schedules</h2>
      {schedules.data?.length === 0 && <p className="empty panel">Nothing is scheduled.</p>}
      {schedules.data?.map((schedule) => {
        const { id, sessionId, text, status } = schedule;
        return (
          <section key={id} className="panel row" aria-label={text}>
            <a href={hrefOf('chat', sessionId)} dir="auto">
              {text}
            </a>
            <StatusBadge status={status} />
            <span className="muted">{timingOf(schedule)}</span>
            <div className="actions">
              {status === 'ACTIVE' && button('Pause', () => client.pauseSchedule(id))}
              {status === 'PAUSED' && button('Resume', () => client.resumeSchedule(id))}
              {button('Delete', () => client.deleteSchedule(id), 'Delete this schedule? Its chat stays.')}
            </div>
          </section>
        );
      })}
    </div>
  );
}

function timingOf({ cron, at, timeZone, nextAt, pausedReason }: Schedule): string {
  const when = cron ? `${cron} in ${timeZone}` : `Once, at ${timeOf(at ?? '')}`;
  return [when, cron && nextAt && `Next at ${timeOf(nextAt)}`, pausedReason].filter(Boolean).join(' · ');
}
