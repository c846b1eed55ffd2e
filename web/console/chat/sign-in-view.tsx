import type { Card } from 'tercet/client';
import { useConnections } from '../use-connections.js';

/** A stored card outlives its link, so the link and the state come from the user's connections. */
export function SignInView({ card }: { card: Card }) {
  const { server, needsMoreAccess } = card.data as { server?: string; needsMoreAccess?: boolean };
  const connection = useConnections().data?.find((one) => one.server === server);
  // Only the card's own link asks for the access that was lacking.
  const url = needsMoreAccess ? card.actions[0]?.url : connection?.signInUrl;
  const done = connection?.connected && !needsMoreAccess;

  return (
    <section className="card panel" aria-label={`Sign in to ${server}`}>
      <p className="card-text">{done ? `You are signed in to ${server}. Ask again to go on.` : card.text}</p>
      {url?.startsWith('http') && (
        <div className="actions">
          <a className="button primary" href={url} target="_blank" rel="noreferrer">
            Sign in to {server}
          </a>
        </div>
      )}
    </section>
  );
}
