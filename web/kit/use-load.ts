import { useCallback, useEffect, useState } from 'react';
import { onServerBack } from './server-watch.js';

export interface Loaded<Data> {
  data: Data | undefined;
  error: Error | undefined;
  reload: () => void;
}

/** Loads again when `load` changes, on `reload`, and after `everyMs`. What it had stays until the new data comes. */
export function useLoad<Data>(load: () => Promise<Data>, everyMs?: number): Loaded<Data> {
  const [result, setResult] = useState<{ data?: Data; error?: Error }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);
  useEffect(() => onServerBack(reload), [reload]);

  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    void load()
      .then(
        (data) => wanted && setResult({ data }),
        (error: Error) => wanted && setResult(({ data }) => ({ data, error })),
      )
      .then(() => {
        if (wanted && everyMs) timer = setTimeout(reload, everyMs);
      });
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [load, everyMs, round, reload]);

  return { data: result.data, error: result.error, reload };
}
