const PAGE_SIZE = 200;
/** A reader that stalls keeps its page, so a page ends with the event that takes it past this. */
const PAGE_BYTES = 128 * 1024;

/** A subquery for the events that follow a seq, in order. */
export const eventPage = (sessionId: string, after: string): string => `(
  SELECT seq, "runId", at, body FROM (
    SELECT seq, "runId", at, body,
      sum(octet_length(body::text)) OVER (ORDER BY seq ROWS UNBOUNDED PRECEDING) - octet_length(body::text) AS "bytesBefore"
    FROM tercet.event
    WHERE "sessionId" = ${sessionId} AND seq > ${after} ORDER BY seq LIMIT ${PAGE_SIZE}
  ) event WHERE "bytesBefore" < ${PAGE_BYTES})`;
