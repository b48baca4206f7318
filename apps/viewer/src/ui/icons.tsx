import type { JSX } from 'preact';

/** Outlines on a square of 24. */
const outlines = {
  select: 'M6 3.5v15l4-3.6 2.6 5.8 2.6-1.2-2.6-5.6H18z',
  path: 'M7 18h7.5a3 3 0 0 0 0-6h-5a3 3 0 0 1 0-6H17M7 18a2 2 0 1 0 0 .01M21 6a2 2 0 1 0 0 .01',
  why: 'M21 12a9 9 0 1 0 0 .01M9.5 9.6a2.6 2.6 0 1 1 3.7 2.3c-.8.4-1.2 1-1.2 1.8M12 16.8v.1',
  box: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  obstacle: 'M3.5 7h17v7h-17zM7 14v6M17 14v6M10 7l-4 7M17 7l-4 7',
  point: 'M11 12a3.5 3.5 0 1 0 0 .01M11 12h4M19 9v6M16 12h6',
  link: 'M4 18C5 5 17 3 19.5 17M16 14l3.5 3.5 2.5-4.3M2.5 19.5h4',
  paint: 'M5 4h12v5H5zM17 6.5h3V12h-9v3M9.5 15h3v6h-3z',
  agent: 'M15 7a3 3 0 1 0 0 .01M6 20.5v-2a6 6 0 0 1 12 0v2z',
  send: 'M6 21V4M6 5h12l-3 4 3 4H6',
  undo: 'M9 5L4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 10h-3',
  redo: 'M15 5l5 5-5 5M20 10H10a5.5 5.5 0 0 0 0 10h3',
  play: 'M8 5v14l11-7z',
  pause: 'M8.5 5v14M15.5 5v14',
  rewind: 'M6 5v14M19 5v14L9 12z',
  back: 'M15 6l-6 6 6 6',
  step: 'M9 6l6 6-6 6',
  close: 'M6 6l12 12M18 6L6 18',
  frame: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
};

export type IconName = keyof typeof outlines;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={outlines[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => unknown;
}

export function IconButton({ icon, label, disabled = false, onClick }: IconButtonProps): JSX.Element {
  return (
    <button class="quiet" title={label} aria-label={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
