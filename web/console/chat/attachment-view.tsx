import { useState } from 'react';
import type { Attachment } from 'tercet/client';

export function AttachmentView({ attachment: { mimeType, url } }: { attachment: Attachment }) {
  const [broken, setBroken] = useState<string>();
  if (mimeType.startsWith('audio/')) return <audio controls src={url} />;
  if (broken === url) return <span className="badge">Image</span>;
  return <img src={url} alt="Attached image" onError={() => setBroken(url)} />;
}
