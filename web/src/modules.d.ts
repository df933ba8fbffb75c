declare module '*.svg' {
  const address: string;
  export default address;
}

// The published types would bring in Node's, whose timers are not a browser's.
declare module 'papaparse' {
  export function unparse(rows: Record<string, string>[], options: { quotes: boolean; columns: string[] }): string;
}
