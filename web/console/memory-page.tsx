import { client } from '../kit/connection.js';
import { ErrorNotice, Loading } from '../kit/notice.js';
import { useAction } from '../kit/use-action.js';
import { useLoad } from '../kit/use-load.js';
import { timeOf } from './runs/format.js';

const loadMemories = () => client.memories();

export function MemoryPage() {
  const { data, error, reload } = useLoad(loadMemories);
  const action = useAction();
  return (
    <div className="page rows">
      <h1>Memory</h1>
      <ErrorNotice error={action.error ?? error} />
      {!data && !error && <Loading />}
      {data?.length === 0 && <p className="empty panel">The assistant remembers nothing about you.</p>}
      {data?.map(({ id, fact, createdAt }) => (
        <section key={id} className="panel row" aria-label={fact}>
          <span dir="auto">{fact}</span>
          <span className="muted">{timeOf(createdAt)}</span>
          <button
            className="button"
            disabled={action.busy}
            onClick={() => action.run(() => client.deleteMemory(id).then(reload))}
          >
            Forget
          </button>
        </section>
      ))}
    </div>
  );
}
