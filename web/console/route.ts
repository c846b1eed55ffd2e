import { useSyncExternalStore } from 'react';

export interface Route {
  page: 'chat' | 'runs' | 'usage' | 'connections';
  id: string | undefined;
}

export const hrefOf = (page: Route['page'], id?: string): string => (id ? `#/${page}/${id}` : `#/${page}`);

function subscribe(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Route {
  const [, page, id] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  return { page: page === 'runs' || page === 'usage' || page === 'connections' ? page : 'chat', id: id || undefined };
}
