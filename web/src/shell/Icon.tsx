const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";

const PATHS = {
  back: "M9 6 4 11l5 5M4.5 11H15a4.5 4.5 0 0 1 0 9h-2",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  sound: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.3a8 8 0 0 1 0 11.4`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  save: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  load: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 19.5h14",
  restart: "M5 4.5V9h4.5M5.3 9a7.5 7.5 0 1 1-.7 4.2",
  down: "M7 10l5 5 5-5",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  star: "m12 3.5 2.6 5.6 6 .7-4.4 4.1 1.2 6L12 17l-5.4 2.9 1.2-6-4.4-4.1 6-.7z",
  status: "M5 20v-7M12 20V5M19 20V10",
  people: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4.5 20a7.5 6 0 0 1 15 0",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return <Stroke path={PATHS[name]} />;
}

/** An icon that the shell does not have. */
export function Stroke({ path }: { path: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
