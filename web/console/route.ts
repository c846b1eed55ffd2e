import { useSyncExternalStore } from 'react';

const PAGES = ['chat', 'approvals', 'tasks', 'documents', 'memory', 'runs', 'usage', 'connections'] as const;

export interface Route {
  page: (typeof PAGES)[number];
  id: string | undefined;
  /** A place in what `id` names. */
  part: string | undefined;
}

export const hrefOf = (page: Route['page'], id?: string): string => (id ? `#/${page}/${id}` : `#/${page}`);

function subscribe(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function split(hash: string): [path: string, query: URLSearchParams] {
  const [path = '', ...query] = hash.split('?');
  return [path, new URLSearchParams(query.join('?'))];
}

const useHash = () => split(useSyncExternalStore(subscribe, () => location.hash));

export function useRoute(): Route {
  const [, page, id, part] = useHash()[0].split('/');
  return { page: PAGES.find((known) => known === page) ?? 'chat', id: id || undefined, part };
}

/** A page's choices, kept in its address so that they outlive a reload, can be shared, and come back with Back. */
export function useChoices<Choices extends Record<string, string>>(
  defaults: Choices,
): [Choices, (changes: Partial<Choices>) => void] {
  const [path, query] = useHash();
  const chosen = Object.entries(defaults).map(([name, value]) => [name, query.get(name) ?? value]);

  function choose(changes: Partial<Choices>) {
    const [, next] = split(location.hash);
    for (const [name, value] of Object.entries<string | undefined>(changes)) {
      if (value === undefined || value === defaults[name]) next.delete(name);
      else next.set(name, value);
    }
    history.replaceState(null, '', next.size > 0 ? `${path}?${next}` : path);
    // At once, or a field's caret would jump.
    dispatchEvent(new HashChangeEvent('hashchange'));
  }

  return [Object.fromEntries(chosen) as Choices, choose];
}
