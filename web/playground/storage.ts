import { storedToken } from '../kit/connection.js';
import { TABS } from './tabs.js';

function clear(storage: Storage): void {
  for (const key of Object.keys(storage)) if (key.startsWith('graphiql:')) storage.removeItem(key);
}

/** Where GraphiQL keeps its tabs, history and typed headers. Where users sign in, those go with their token. */
export function openStorage() {
  const storage = storedToken() ? sessionStorage : localStorage;
  if (storage !== localStorage) clear(localStorage);
  // On a first visit GraphiQL opens the first default tab with its query, but takes the variables from here.
  if (!storage.getItem('graphiql:tabState')) storage.setItem('graphiql:variables', TABS[0]!.variables);
  return {
    getItem: (key: string) => storage.getItem(key),
    setItem: (key: string, value: string) => storage.setItem(key, value),
    removeItem: (key: string) => storage.removeItem(key),
    clear: () => clear(storage),
    get length() {
      return storage.length;
    },
  };
}
