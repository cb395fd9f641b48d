function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function fieldOf(record: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Whether two values would be sent as the same JSON, but for the order of keys. What they share is not walked. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (isRecord(a) && isRecord(b)) {
    return (
      Object.keys(a).every((key) => isSameJson(a[key], fieldOf(b, key))) &&
      Object.keys(b).every((key) => Object.hasOwn(a, key) || b[key] === undefined || b[key] === null)
    );
  }
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
}

/** The merge patch that turns one value into another, or undefined if they are the same as JSON. */
export function mergePatchBetween(from: unknown, to: unknown): unknown {
  if (isSameJson(from, to)) return undefined;
  if (!isRecord(from) || !isRecord(to)) return JSON.parse(JSON.stringify(to ?? null));
  const changes = [...new Set([...Object.keys(from), ...Object.keys(to)])]
    .map((key) => [key, mergePatchBetween(fieldOf(from, key), fieldOf(to, key))] as const)
    .filter(([, change]) => change !== undefined);
  return Object.fromEntries(changes);
}
