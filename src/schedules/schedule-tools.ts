import { z } from 'zod';
import { beginningOf, notFound, TercetError } from '../platform/index.js';
import { Run, unionOf } from '../sessions/index.js';
import {
  card,
  type Card,
  defineTool,
  jsonCard,
  type ToolContext,
  type ToolDefinition,
  ToolError,
} from '../tools/index.js';
import type { Schedule } from './schedule.entity.js';
import { dueTimes, LOCK_SESSION, type SchedulesService, type Timing } from './schedules.service.js';

import type { Agents } from '../agent/index.js';

const TIMES_SHOWN = 3;
const LISTED_CHARS = 200;

const created = z.object({
  text: z.string().trim().min(1).max(10_000).describe('What to do then, as the user would say it, without the timing.'),
  cron: z
    .string()
    .nullish()
    .describe('To repeat: minute hour day month weekday, in local time, such as "0 9 * * MON".'),
  at: z.string().nullish().describe('For once: local date and time, such as 2027-01-15T09:00.'),
});
const named = z.object({ id: z.string() });

/** A schedule that the model makes runs in the conversation that made it, with that one's agent and untrusted mark. */
export function scheduleTools(schedules: SchedulesService, agents: Agents): ToolDefinition[] {
  async function timingOf({ cron, at }: z.infer<typeof created>, { timeZone }: ToolContext): Promise<Timing> {
    const { parseTime } = await dueTimes();
    return schedules.checkTiming({ cron: cron || null, at: at ? parseTime(at, timeZone) : null, timeZone });
  }

  return [
    defineTool({
      name: 'create_schedule',
      description: 'Have something done later or regularly, such as a reminder or a report. Give cron or at.',
      input: created,
      effect: 'database',
      preview: (input, context) =>
        asToolError(async () => scheduleCard({ ...(await timingOf(input, context)), text: input.text }, context)),
      execute: (input, context) =>
        asToolError(async () => {
          const { caller, db, runId, sessionId, rootSessionId } = context;
          const run = await db.findOneOrFail(Run, {
            select: { agent: true, lineage: true, untrusted: true },
            where: { id: runId },
          });
          const agent = run.lineage?.agents[0] ?? run.agent;
          await agents.admit(caller, agent, input.text);
          // A delegate's mark would reach that session only with its report.
          await db.query(MARK, [rootSessionId ?? sessionId, run.untrusted]);
          const own = { caller, agent, text: input.text, sessionId: rootSessionId ?? sessionId, requestId: null };
          return scheduleCard(await schedules.insert(db, { ...(await timingOf(input, context)), ...own }), context);
        }),
    }),
    defineTool({
      name: 'list_schedules',
      description: "List the user's schedules and reminders.",
      input: z.object({}),
      effect: 'read',
      async execute(_, { caller, db, untrusted, timeZone, locale }) {
        const all = (await schedules.list(caller, db)).filter(({ status }) => status !== 'DONE');
        const marked = untrusted
          ? []
          : await db.query<{ id: string }[]>(MARKED, [all.map(({ sessionId }) => sessionId)]);
        const list = all.map(({ id, sessionId, text, cron, status, nextAt }) => ({
          id,
          text: marked.some((session) => session.id === sessionId) ? WITHHELD : beginningOf(text, LISTED_CHARS),
          cron,
          status,
          next: nextAt && timeIn(nextAt, timeZone, locale),
        }));
        const lines = list.map(({ text, next }) => `${text} (${next ?? 'paused'})`);
        return { ...jsonCard({ schedules: list }), text: lines.join('\n') || 'There are no schedules.' };
      },
    }),
    defineTool({
      name: 'delete_schedule',
      description: 'Delete a schedule, by its id from list_schedules.',
      input: named,
      effect: 'database',
      preview: ({ id }, context) =>
        asToolError(async () => {
          const { text } = await schedules.get(context.caller, id, context.db);
          return { ...jsonCard({ id }), text: `Delete the schedule "${beginningOf(text, LISTED_CHARS)}".` };
        }),
      execute: ({ id }, { caller, db, sessionId, rootSessionId }) =>
        asToolError(async () => {
          // The session before the schedule, as the scheduler locks them.
          await db.query(LOCK_SESSION, [rootSessionId ?? sessionId]);
          if (!(await schedules.delete(caller, id, db))) throw notFound('schedule', id);
          return { ...jsonCard({ deleted: id }), text: 'The schedule is deleted.' };
        }),
    }),
  ];
}

const MARK = `UPDATE tercet.session SET untrusted = ${unionOf('untrusted', '$2::text[]')} WHERE id = $1`;
const MARKED = `SELECT id FROM tercet.session WHERE id = ANY ($1::uuid[]) AND untrusted <> '{}'`;
const WITHHELD = '(Not shown here, as its conversation has read untrusted text.)';

/** The next times are in the text alone. In `data` they would make an approval stale whenever one of them passed. */
async function scheduleCard(
  schedule: Timing & Pick<Schedule, 'text'> & { id?: string },
  { locale }: ToolContext,
): Promise<Card> {
  const { id, text, cron, at, timeZone } = schedule;
  const { nextTime } = await dueTimes();
  const times = at ? [at] : [];
  for (let last: Date | null = new Date(); cron && last && times.length < TIMES_SHOWN;) {
    last = nextTime(cron, timeZone, last);
    if (last) times.push(last);
  }
  const lines = [
    text,
    `${cron ? 'Next' : 'Once'}, in ${timeZone}:`,
    ...times.map((time) => timeIn(time, timeZone, locale)),
  ];
  return card({
    type: 'schedule_card.v1',
    data: { id, text, cron, at: at?.toISOString() ?? null, timeZone },
    text: lines.join('\n'),
  });
}

function timeIn(time: Date, timeZone: string, locale: string): string {
  return time.toLocaleString(locale, { timeZone, dateStyle: 'full', timeStyle: 'short' });
}

async function asToolError<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof TercetError ? new ToolError(error.message) : error;
  }
}
