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

export function useRoute(): Route {
  const [, page, id, part] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  return { page: PAGES.find((known) => known === page) ?? 'chat', id: id || undefined, part };
}
