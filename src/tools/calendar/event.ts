/** When something happens. The instants are ISO 8601 in UTC; an all-day event runs from midnight to midnight in its zone. */
export interface Timing {
  startAt: string;
  endAt: string;
  timeZone: string;
  allDay: boolean;
}

export interface Details extends Timing {
  title: string;
  location: string | null;
  description: string | null;
}

/** How an event repeats. Dates are `YYYY-MM-DD` in the event's zone, and a day has at most one occurrence. */
export interface Series {
  rule: string;
  /** What the rule's COUNT or UNTIL comes to. */
  lastDate: string | null;
  /** By the date that the rule gives: how that occurrence differs, or null if it was deleted. */
  exceptions: Record<string, Partial<Details> | null>;
}

/** A single event, or a series with the timing of its first occurrence. */
export interface Entry extends Details {
  series: Series | null;
}

/** A single event, a whole series or one of its occurrences, as clients and models see it. */
export interface CalendarEvent extends Details {
  id: string;
  seriesId: string | null;
  recurrence: string | null;
}

/** An entry, or with `date` one occurrence of it. */
export interface EventRef {
  entryId: string;
  date: string | null;
}

export function formatRef({ entryId, date }: EventRef): string {
  return date ? `${entryId}_${date}` : entryId;
}

export function parseRef(id: string): EventRef {
  const [, entryId = id, date = null] = /^(.*)_(\d{4}-\d\d-\d\d)$/.exec(id) ?? [];
  return { entryId: entryId.toLowerCase(), date };
}
