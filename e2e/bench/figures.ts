export const round = (value: number, digits = 2) => Number(value.toFixed(digits));
export const secondsSince = (startedAt: number) => round((performance.now() - startedAt) / 1000, 3);

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export const median = (values: number[]) => percentile(values, 0.5);

/** Prints a figure beside its target, if it has one. A miss is reported, and fails nothing. */
export function show(what: string, value: number, unit: string, target?: { most: number; is?: string }) {
  const verdict = target && (value <= target.most ? 'met' : 'MISSED');
  const goal = target ? `${verdict}: at most ${round(target.most)}${target.is ? ` (${target.is})` : ''}` : '';
  console.log(`  ${what.padEnd(58)}${String(round(value)).padStart(8)} ${unit.padEnd(4)} ${goal}`.trimEnd());
  return value;
}
