import type { ReactNode } from 'react';
import { hrefOf } from './route.js';

/** For an address that leads nowhere for this user. */
export function DeadEnd({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="page">
      <h1>{title}</h1>
      <p className="muted">{children}</p>
      <a className="button primary" href={hrefOf('chat')}>
        Start a new chat
      </a>
    </div>
  );
}
