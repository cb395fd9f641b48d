import { aborted, createLogger, LeaderElection, Lease } from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { admin, server, useApiServer } from './test/api-server';

const namespace = 'default';
useApiServer();

describe('election', () => {
  beforeEach(() => admin.delete(Lease, { name: 'lock', namespace }));
  const log = createLogger('test', { write: () => undefined });
  // So long that only a release, or the same identity, can give the lease away within a test.
  const patient = { leaseMs: 600_000, renewDeadlineMs: 500_000, retryMs: 400_000 };

  function candidate(identity, timings = patient, lead = aborted) {
    const election = new LeaderElection(admin, { name: 'lock', namespace, identity, log, timings });
    const stop = new AbortController();
    const ended = election.run(lead, stop.signal).catch((error) => error);
    onTestFinished(async () => {
      stop.abort();
      await ended;
    });
    return {
      election,
      stop,
      ended,
      leads: () => waitFor(`${identity} to lead`, () => election.isLeader),
    };
  }
  const lease = async () => (await admin.get(Lease, { name: 'lock', namespace }))!.spec!;
  const heldBy = (holderIdentity, leaseDurationSeconds, renewTime) =>
    admin.apply(
      Lease,
      { metadata: { name: 'lock', namespace }, spec: { holderIdentity, leaseDurationSeconds, renewTime } },
      { fieldManager: 'test' },
    );

  it('elects one of several, which stops its work before it hands over', async () => {
    const holdersWhileStopping: unknown[] = [];
    const all = ['a', 'b', 'c'].map((identity) =>
      candidate(identity, patient, async (signal) => {
        await aborted(signal);
        holdersWhileStopping.push((await lease()).holderIdentity === identity);
      }),
    );
    for (let term = 0; term < all.length; term++) {
      const leaders = await waitFor(
        'a leader',
        () => all.filter(({ election }) => election.isLeader),
        (found) => found.length,
      );
      expect(leaders).toHaveLength(1);
      expect((await lease()).leaseTransitions).toBe(term);
      leaders[0].stop.abort();
      expect(await leaders[0].ended).toBeUndefined();
    }
    expect(holdersWhileStopping).toEqual([true, true, true]);
  });

  it('retakes its own pod’s lease at once, but not another’s that only looks old', async () => {
    await heldBy('a', 600, '2001-01-01T00:00:00.000000Z');
    const other = candidate('b', { ...patient, retryMs: 50 });
    await new Promise((resolve) => setTimeout(resolve, 500));
    await candidate('a').leads();
    expect(other.election.isLeader).toBe(false);
  });

  it('takes over a lease that stops changing, though it looks fresh', async () => {
    await heldBy('dead', 1, '2999-01-01T00:00:00.000000Z');
    await candidate('a', { ...patient, retryMs: 100 }).leads();
    expect(await lease()).toMatchObject({ holderIdentity: 'a', leaseDurationSeconds: 600 });
  });

  it('fails when another holds its lease', async () => {
    const { leads, ended, election } = candidate('a', { ...patient, retryMs: 100 });
    await leads();
    await heldBy('b', 600, '2001-01-01T00:00:00.000000Z');
    expect((await ended).message).toContain('another process holds it');
    expect(election.isLeader).toBe(false);
    expect((await lease()).holderIdentity).toBe('b');
  });

  it('stops its work and fails when it cannot renew in time', async () => {
    let term: AbortSignal | undefined;
    const { ended } = candidate('a', { leaseMs: 4000, renewDeadlineMs: 3000, retryMs: 100 }, (signal) =>
      aborted((term = signal)),
    );
    await waitFor('the work to start', () => term);
    server.pause();
    const error = await ended.finally(() => server.resume());
    expect(error.message).toContain('could not be renewed in time');
    expect(term!.aborted).toBe(true);
  });
});
