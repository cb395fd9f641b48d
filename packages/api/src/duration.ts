const MILLISECONDS_PER: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
};

export const DURATION_PATTERN = /^(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|ms|s|m|h))+)$/;

/** Reads a Go duration such as `90s` or `1h30m` as milliseconds. Undefined when it is none. */
export function parseDuration(text: string): number | undefined {
  if (!DURATION_PATTERN.test(text)) return undefined;
  let total = 0;
  for (const [, amount, unit = ''] of text.matchAll(/([0-9.]+)([^0-9.]+)/g)) {
    total += Number(amount) * (MILLISECONDS_PER[unit] ?? 0);
  }
  return total;
}

/** To the hundredth. Undefined until both times are known. */
export function secondsBetween(from: string | undefined, to: string | undefined): number | undefined {
  return from && to ? Math.round((Date.parse(to) - Date.parse(from)) / 10) / 100 : undefined;
}
