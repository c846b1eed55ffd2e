import { useEffect, useState } from 'react';

const PAUSE_MS = 300;

/** Searches once the typing has paused. */
export function SearchBox({ label, onSearch }: { label: string; onSearch: (query: string) => void }) {
  const [text, setText] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => onSearch(text.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, onSearch]);
  return (
    <input
      className="search"
      type="search"
      aria-label={label}
      placeholder={label}
      dir="auto"
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}
