import { messageOf } from '../errors/message-of.js';

const ADVICE: [cause: RegExp, advice: string][] = [
  [
    /self.signed certificate|unable to (?:verify|get).* certificate/i,
    "Download your provider's CA certificate, and add sslmode=verify-full&sslrootcert=/path/to/ca.pem to {url}. To encrypt without checking the server, use sslmode=no-verify.",
  ],
  [/no encryption|SSL.* required|connection is insecure/i, 'Add sslmode=verify-full to {url}.'],
  [
    /too many (?:clients|connections)|connection slots|max.?client/i,
    'Lower TERCET_POOL_SIZE, or allow more connections. With TERCET_POOL_SIZE=5 a process opens 11 at most.',
  ],
  [
    /prepared statement .* (?:already exists|does not exist)|unsupported startup parameter/i,
    'If DATABASE_URL is a pooler, set DATABASE_DIRECT_URL to the database itself, and leave TERCET_PREPARED_STATEMENTS unset.',
  ],
];

/** What to set, for the ways in which a hosted Postgres or its pooler turns a connection away. */
export function adviceFor(error: unknown, variable = 'DATABASE_URL'): string | undefined {
  return ADVICE.find(([cause]) => cause.test(messageOf(error)))?.[1].replace('{url}', variable);
}
