const UNITS = ['KiB', 'MiB', 'GiB', 'TiB'];

/** A size for a person: `0 bytes`, `4 KiB`, `1.5 GiB`. */
export function describeSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power - 1] ?? 'bytes'}`;
}
