import { useSyncExternalStore } from 'react';

const PAGES = ['chat', 'approvals', 'tasks', 'runs', 'usage', 'connections'] as const;

export interface Route {
  page: (typeof PAGES)[number];
  id: string | undefined;
}

export const hrefOf = (page: Route['page'], id?: string): string => (id ? `#/${page}/${id}` : `#/${page}`);

function subscribe(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Route {
  const [, page, id] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  return { page: PAGES.find((known) => known === page) ?? 'chat', id: id || undefined };
}
