import type { ToolCall } from 'tercet/client';

export function ProgressBar({ progress: { text, fraction } }: { progress: NonNullable<ToolCall['progress']> }) {
  return (
    <div className="progress-bar">
      <progress aria-label="Progress" value={fraction ?? undefined} />
      {text && (
        <span className="muted" dir="auto">
          {text}
        </span>
      )}
    </div>
  );
}
