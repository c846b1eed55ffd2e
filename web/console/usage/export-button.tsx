import { saveFile } from '../../kit/connection.js';
import { ErrorNotice } from '../../kit/notice.js';
import { useAction } from '../../kit/use-action.js';

export function ExportButton({ label, file, query = '' }: { label: string; file: string; query?: string }) {
  const { busy, error, run } = useAction();
  return (
    <div>
      <button className="button" disabled={busy} onClick={() => run(() => saveFile(`v1/admin/${file}${query}`, file))}>
        {label}
      </button>
      <ErrorNotice error={error} />
    </div>
  );
}
