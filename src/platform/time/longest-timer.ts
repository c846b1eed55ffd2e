/** Node fires a timer of more than this at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
