import { useEffect } from 'react';
import type { ServerConnection } from 'tercet/client';
import { client } from '../kit/connection.js';
import { type Loaded, useLoad } from '../kit/use-load.js';

/** Well within the life of a sign-in link. */
const EVERY_MS = 300_000;

const load = () => client.connections();

/** The user signs in in another tab, so this loads again when they come back to this one. */
export function useConnections(): Loaded<ServerConnection[]> {
  const connections = useLoad(load, EVERY_MS);
  const { reload } = connections;
  useEffect(() => {
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);
  return connections;
}
