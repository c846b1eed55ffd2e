import type { User } from './user.js';

const FIELDS = 'id sessionId agent text status pausedReason nextAt lastRun { id status trigger }';

export async function createSchedule(user: User, input: Record<string, unknown>) {
  const mutation = `mutation ($input: CreateScheduleInput!) { createSchedule(input: $input) { ${FIELDS} } }`;
  return (await user.gql(mutation, { input })).createSchedule;
}

export async function schedulesOf(user: User) {
  return (await user.gql(`{ schedules { ${FIELDS} } }`)).schedules;
}

/** Moves the next time of the schedules into the past, as waiting or an outage would. */
export const MAKE_DUE = `
  UPDATE tercet.schedule SET "nextAt" = date_trunc('milliseconds', now()) - $2::interval, "dueAt" = now()
  WHERE id = ANY ($1) AND status = 'ACTIVE'`;
