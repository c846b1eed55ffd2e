/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  // For a host with several addresses, Node reports each try and has no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
