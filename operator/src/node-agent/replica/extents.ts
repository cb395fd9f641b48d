import { z } from 'zod';

/** A stretch of one volume, in bytes. `to` is one past its end. */
export const extent = z.object({ volume: z.int(), from: z.int(), to: z.int() });
export type Extent = z.infer<typeof extent>;

/** `extents` less all that `hole` covers. */
export function without(extents: Extent[], hole: Extent): Extent[] {
  return extents.flatMap((each) => {
    if (each.volume !== hole.volume) return [each];
    const before = { ...each, to: Math.min(each.to, hole.from) };
    const after = { ...each, from: Math.max(each.from, hole.to) };
    return [before, after].filter(({ from, to }) => from < to);
  });
}

/** In order, with neighbours joined, so that a disk that differs throughout is one entry. */
export function including(extents: Extent[], added: Extent): Extent[] {
  const joined: Extent[] = [];
  for (const each of [...extents, added].sort((a, b) => a.volume - b.volume || a.from - b.from)) {
    const last = joined.at(-1);
    if (last?.volume === each.volume && each.from <= last.to) last.to = Math.max(last.to, each.to);
    else joined.push({ ...each });
  }
  return joined;
}

export function bytesIn(extents: Extent[], volume: number): number {
  return extents.reduce((sum, each) => sum + (each.volume === volume ? each.to - each.from : 0), 0);
}
