import { describe, expect, it, vi } from 'vitest';
import { restartConsoleFor } from './restart';

/** Records each write. */
function cluster({ hasSession = true } = {}) {
  const writes: string[] = [];
  const annotations: Record<string, string | undefined> = {};
  const client = {
    get: () => Promise.resolve(hasSession ? { metadata: { name: 'session', annotations } } : undefined),
    list: () => Promise.resolve([{ metadata: { name: 'console' } }]),
    delete: vi.fn((type: any) => Promise.resolve(writes.push(`delete ${type.kind}`))),
    patch: (type: any, _: unknown, patch: any) => {
      for (const [name, value] of Object.entries<string | null>(patch.metadata.annotations))
        annotations[name] = value ?? undefined;
      return Promise.resolve(writes.push(`patch ${type.kind}`));
    },
  };
  const scope: any = { client, log: { info: vi.fn() } };
  return { client, writes, signInIs: (digest?: string) => restartConsoleFor(scope, 'system', digest) };
}

const RESTART = ['delete Pod', 'patch Secret'];

describe('restartConsoleFor', () => {
  it('restarts once for each change, and writes nothing that OLM would put back', async () => {
    const { writes, signInIs } = cluster();
    for (const digest of [undefined, 'a', 'a', 'b', 'b', undefined, undefined]) await signInIs(digest);
    expect(writes).toEqual([...RESTART, ...RESTART, ...RESTART]);
  });

  it('tries again after a restart that failed', async () => {
    const { client, writes, signInIs } = cluster();
    client.delete.mockRejectedValueOnce(new Error('away'));
    await expect(signInIs('a')).rejects.toThrow('away');
    await signInIs('a');
    expect(writes).toEqual(RESTART);
  });

  it('leaves a console that cannot have started', async () => {
    const { writes, signInIs } = cluster({ hasSession: false });
    await signInIs('a');
    expect(writes).toEqual([]);
  });
});
