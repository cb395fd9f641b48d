import { stringify } from 'yaml';

export type Format = 'json' | 'yaml';
export type Cell = string | number | boolean | undefined;
export interface Table {
  headers: string[];
  rows: Cell[][];
}

// Control characters drive a terminal, and the bidirectional ones reorder what it shows.
const UNSAFE = /(?!\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that a terminal can only display. Escapes are written as JSON and YAML write them. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Keeps a value from passing for another line of the output. */
export function oneLine(text: string): string {
  return inert(text.replace(/[\t\r\n]+/g, ' '));
}

/** A result, on standard output. */
export function say(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

/** A warning or an aside, on standard error. */
export function note(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

export function printData(format: Format, data: unknown): void {
  const text =
    format === 'json'
      ? JSON.stringify(data, undefined, 2)
      : // kubectl reads YAML 1.1, where an unquoted `Off` is a boolean.
        stringify(data, {
          version: '1.1',
          lineWidth: 0,
          aliasDuplicateObjects: false,
          defaultStringType: 'PLAIN',
        });
  say(text.trimEnd());
}

/** Aligned columns under upper-case headers, as kubectl prints them. */
export function table({ headers, rows }: Table): string {
  const cells = [
    headers.map((header) => header.toUpperCase()),
    ...rows.map((row) =>
      row.map((cell, column) => oneLine(String(cell ?? (column < headers.length - 1 ? '-' : '')))),
    ),
  ];
  const widths = headers.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('   ')
        .trimEnd(),
    )
    .join('\n');
}

/** How long ago, in one unit: `45s`, `12m`, `5h`, `3d`. */
export function age(since: string | undefined, now = Date.now()): string | undefined {
  if (since === undefined) return undefined;
  const seconds = Math.max(0, Math.floor((now - Date.parse(since)) / 1000));
  if (seconds < 120) return `${seconds}s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}
