// Line icons on a 20 by 20 grid.

export const ICON_PATHS = {
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  close: "M5 5l10 10M15 5L5 15",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "M13 4l4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  up: "M5 12l5-5 5 5",
  down: "M5 8l5 5 5-5",
  select: "M5 3l10 7-4.5 1L8 16z",
  hand: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  brush: "M17 3l-8 7 2 2zM8 11c-3 0-2 4-5 5 4 2 7 0 7-3",
  item: "M6 4h8l3 4-7 9-7-9zM3 8h14M8 8l2 9 2-9",
  node: "M10 18v-4M10 2l4 6h-2l4 6H4l4-6H6z",
  building: "M2 10l8-7 8 7M4 9v8h12V9M8 17v-5h4v5",
  door: "M5 17V3h10v14M3 17h14M12 10v1",
  room: "M8 17H3V3h14v14h-5M3 10h5M12 3v7h5",
  spawner: "M7 17v-3a6 6 0 1 1 6 0v3zM7.5 8.5v1M12.5 8.5v1M10 15v2",
  region: "M3 6V3h3M9 3h2M14 3h3v3M17 9v2M17 14v3h-3M11 17H9M6 17H3v-3M3 11V9M10 8v4M8 10h4",
  exclude: "M3 3h14v14H3zM3 10l7-7M3 17L17 3M10 17l7-7",
  stairs: "M3 17v-4h4V9h5V5h5v12z",
  exit: "M11 3H4v14h7M8 10h10M15 7l3 3-3 3",
  waypoint: "M5 18V3M5 4h10l-2 3 2 3H5",
  roof: "M2 13l4-8h8l4 8zM8 5l-1 8M12 5l1 8",
  height: "M2 16l6-11 4 7 2-3 4 7z",
  map: "M2 5l5-2 6 2 5-2v12l-5 2-6-2-5 2zM7 3v12M13 5v12",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
  book: "M10 5C8 3 5 3 2 4v12c3-1 6-1 8 1 2-2 5-2 8-1V4c-3-1-6-1-8 1v12",
  dice: "M3 3h14v14H3zM7 7v.1M13 7v.1M10 10v.1M7 13v.1M13 13v.1",
  bolt: "M11 2L4 11h5l-1 7 8-10h-5z",
  spark: "M10 2l2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
  lever: "M3 17h14M6 17a4 4 0 0 1 8 0M10 13l3.5-7M14.5 2.5a1.8 1.8 0 1 0 .01 0",
  trigger: "M2 14h16v3H2zM10 3v8M7 8l3 3 3-3",
  hourglass: "M5 3h10M5 17h10M6 3c0 7 8 7 8 14M14 3c0 7-8 7-8 14",
  shield: "M10 2l7 2v5c0 5-3 7-7 9-4-2-7-4-7-9V4z",
  speech: "M3 4h14v9H9l-4 4v-4H3z",
  scroll: "M5 3h10v14H5zM8 7h4M8 10h4M8 13h2",
  coin: "M10 3a7 7 0 1 0 .01 0M10 6v8M12 8H9a1 1 0 0 0 0 2h2a1 1 0 0 1 0 2H8",
  pot: "M2 8h16M4 8v5a4 4 0 0 0 4 4h4a4 4 0 0 0 4-4V8M8 3v2M12 3v2",
  landmark: "M10 18c-4-4-6-7-6-10a6 6 0 0 1 12 0c0 3-2 6-6 10zM10 6a2 2 0 1 0 .01 0",
  eye: "M2 10c4-7 12-7 16 0-4 7-12 7-16 0zM10 8a2 2 0 1 0 .01 0",
  hidden: "M2 8c4 6 12 6 16 0M5 11l-2 3M10 13v3M15 11l2 3",
  lock: "M5 9h10v8H5zM7 9V6a3 3 0 0 1 6 0v3",
  unlocked: "M5 9h10v8H5zM7 9V6a3 3 0 0 1 6-1",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  trash: "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12M8.5 9v5M11.5 9v5",
  target: "M10 5a5 5 0 1 0 .01 0M10 2v5M10 13v5M2 10h5M13 10h5",
  warning: "M10 3l8 14H2zM10 8v4M10 14.5v.1",
  picture: "M3 4h14v12H3zM3 14l4-4 3 3 2-2 5 4M13 7.5v.1",
  globe: "M10 2a8 8 0 1 0 .01 0M2 10h16M10 2c-5 4-5 12 0 16M10 2c5 4 5 12 0 16",
  filter: "M3 4h14l-5.5 7v5l-3-1.5V11z",
  history: "M3 4v4h4M3.5 8A7 7 0 1 1 3 11M10 6v4.5l3 1.5",
  blocked: "M10 3a7 7 0 1 0 .01 0M5 5l10 10",
  help: "M10 2a8 8 0 1 0 .01 0M8 8a2 2 0 1 1 3 1.7c-1 .6-1 1-1 1.8M10 14v.1",
  leave: "M11 3H4v14h7M9 10h9M15 7l3 3-3 3",
};

export type IconName = keyof typeof ICON_PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The keys that do the same, for the tooltip. */
  keys?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** For a button that removes something: what it removes, for the press guard. */
  action?: string;
  onClick: () => void;
}

export function IconButton({ icon, label, keys, pressed, disabled, action, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={pressed}
      disabled={disabled}
      data-action={action}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
