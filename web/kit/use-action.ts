import { useEffect, useState } from 'react';
import { isOutage } from './connection.js';
import { onServerBack } from './server-watch.js';

export interface Action {
  busy: boolean;
  error: Error | undefined;
  run: (work: () => Promise<unknown>) => void;
}

/** The progress of something that the user set off. */
export function useAction(): Action {
  const [working, setWorking] = useState(0);
  const [error, setError] = useState<Error>();
  useEffect(() => onServerBack(() => setError((last) => (isOutage(last) ? undefined : last))), []);

  function run(work: () => Promise<unknown>) {
    setWorking((count) => count + 1);
    setError(undefined);
    void work()
      .catch(setError)
      .finally(() => setWorking((count) => count - 1));
  }

  return { busy: working > 0, error, run };
}
