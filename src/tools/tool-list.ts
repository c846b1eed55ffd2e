import { didYouMean } from '../platform/index.js';

/** Whether a name fits an entry of a list of tools, in which `*` is any run of characters. */
export function matches(entry: string, name: string): boolean {
  const literals = entry.split('*').map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`).test(name);
}

/** The entries of a list that name no tool, and cannot name one that a server has yet to announce. */
export function listFaults(owner: string, entries: string[], names: string[], serverPrefixes: string[]): string[] {
  return entries
    .filter((entry) => entry !== '*' && !names.some((name) => matches(entry, name)))
    .filter((entry) => !serverPrefixes.some((prefix) => couldBegin(entry, prefix)))
    .map((entry) => `${owner} lists the tool "${entry}", which is not registered. ${suggestion(entry, names)}`);
}

/** No list at all holds every name. */
export function isListed(entries: string[] | undefined, name: string): boolean {
  return entries?.some((entry) => matches(entry, name)) ?? true;
}

/** Whether the list could hold a tool of the server whose names begin with `prefix`. */
export function mayHold(entries: string[] | undefined, prefix: string): boolean {
  return entries?.some((entry) => couldBegin(entry, prefix)) ?? true;
}

function couldBegin(entry: string, prefix: string): boolean {
  const star = entry.indexOf('*');
  return entry.startsWith(prefix) || (star >= 0 && prefix.startsWith(entry.slice(0, star)));
}

function suggestion(entry: string, names: string[]): string {
  return didYouMean(entry, names).trim() || `The tools are: ${names.join(', ') || 'none'}.`;
}
