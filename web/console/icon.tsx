const PATHS = {
  chart: 'M6 19v-7m6 7V5m6 14V9',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  circle: 'M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14Z',
  clock: 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16Zm0 4v4l3 2',
  close: 'm6 6 12 12M18 6 6 18',
  code: 'm8 7-5 5 5 5m8-10 5 5-5 5',
  copy: 'M9 9h11v11H9Zm6 0V4H4v11h5',
  dash: 'M7 12h10',
  file: 'M7 3h7l4 4v14H7Zm7 0v4h4M10 12h5m-5 4h5',
  bookmark: 'M7 4h10v16l-5-4-5 4Z',
  clip: 'm18 11-6.5 6.5a4 4 0 0 1-5.6-5.6l7-7a2.7 2.7 0 0 1 3.8 3.8l-7 7a1.3 1.3 0 0 1-1.9-1.9L14 7.6',
  link: 'M10 7H8a5 5 0 0 0 0 10h2m4-10h2a5 5 0 0 1 0 10h-2M9 12h6',
  menu: 'M4 7h16M4 12h16M4 17h16',
  microphone: 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0Zm-3.5 5a6.5 6.5 0 0 0 13 0M12 17.5V21',
  pencil: 'm4 20 1-4L16 5l3 3L8 19Zm10-13 3 3',
  plus: 'M12 5v14M5 12h14',
  pulse: 'M3 12h4l3-7 4 14 3-7h4',
  refresh: 'M20 12a8 8 0 1 1-2.5-5.8M18 2.5v4.3h-4.3',
  send: 'M12 19V5m-6 6 6-6 6 6',
  stop: 'M7 7h10v10H7Z',
  thumbDown: 'M7 14V4H3v10Zm0 0 4 7a2.5 2.5 0 0 0 2.5-3L13 15h6a2 2 0 0 0 2-2.4l-1.4-7A2 2 0 0 0 17.6 4H7',
  thumbUp: 'M7 10v10H3V10Zm0 0 4-7a2.5 2.5 0 0 1 2.5 3L13 9h6a2 2 0 0 1 2 2.4l-1.4 7a2 2 0 0 1-2 1.6H7',
  trash: 'M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" data-name={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  className?: string;
  disabled?: boolean;
  'aria-pressed'?: boolean;
}

export function IconButton({ icon, label, className = '', ...button }: IconButtonProps) {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
