import { useState } from 'react';
import type { Attachment } from 'tercet/client';
import { Icon } from '../icon.js';

export function AttachmentView({ attachment: { name, mimeType, url } }: { attachment: Attachment }) {
  const [broken, setBroken] = useState<string>();
  if (mimeType.startsWith('audio/')) return <audio controls src={url} />;
  if (!mimeType.startsWith('image/'))
    return (
      <a className="attached-file panel" href={url} dir="auto">
        <Icon name="file" /> {name ?? 'Document'}
      </a>
    );
  if (broken === url) return <span className="badge">Image</span>;
  return <img src={url} alt={name ?? 'Attached image'} onError={() => setBroken(url)} />;
}
