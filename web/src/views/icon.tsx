// Line icons on a 16-unit grid. Each stands beside words, so screen readers skip it.

const PATHS = {
  speech: 'M3.5 2.75h9a1.5 1.5 0 0 1 1.5 1.5v5.5a1.5 1.5 0 0 1-1.5 1.5H8l-3.25 2.5v-2.5H3.5A1.5 1.5 0 0 1 2 9.75v-5.5a1.5 1.5 0 0 1 1.5-1.5Z',
  database: 'M3 4c0-2.6 10-2.6 10 0S3 6.6 3 4v8c0 2.6 10 2.6 10 0V4M3 8c0 2.6 10 2.6 10 0',
  globe: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5ZM1.75 8h12.5M8 1.75c-3.5 3.5-3.5 9 0 12.5 3.5-3.5 3.5-9 0-12.5Z',
  spark: 'M8 1.75c.5 3.75 2.5 5.75 6.25 6.25C10.5 8.5 8.5 10.5 8 14.25 7.5 10.5 5.5 8.5 1.75 8 5.5 7.5 7.5 5.5 8 1.75Z',
  pencil: 'M2.5 13.5l.75-3.25 7.75-7.75 2.5 2.5-7.75 7.75ZM9.5 4 12 6.5',
  dash: 'M4 8h8',
  warning: 'M8 2.25 14.25 13.25H1.75ZM8 6.5v3M8 11.4v.1',
  info: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5ZM8 7.5V11M8 5.1v.1',
  clock: 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5ZM8 4.75V8l2.25 1.5',
  check: 'm3 8.5 3.25 3.25L13 4.5',
  cross: 'm4 4 8 8M12 4l-8 8',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7',
  right: 'M2.5 8h11M9.5 4l4 4-4 4',
  left: 'M10 3 5 8l5 5',
  down: 'm4.5 6.5 3.5 3.5 3.5-3.5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={PATHS[name]} /></svg>;
}
