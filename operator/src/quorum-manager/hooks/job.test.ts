import { HookAnnotations } from '@site-recovery/api';
import { describe, expect, test } from 'vitest';
import { endingOf, jobFor, lastLines, progressOf } from './job';
import { subjectAt } from './rights';
import { hookOf } from './test/fixtures';

const place = { name: 'hook-dns-1', operationUid: 'op' };
const secret = { name: 'TOKEN', valueFrom: { secretKeyRef: { name: 'cloud-init', key: 'userdata' } } };
const full = hookOf('dns', {
  namespace: 'tools',
  job: { image: 'probe', env: [secret], serviceAccountName: 'dns', imagePullSecret: 'registry' },
});
const podOf = (job: ReturnType<typeof jobFor>) => job.spec!.template!.spec!;

describe('its Job', () => {
  test('starts suspended, gets one try, and has a token only if it names an account', () => {
    const job = jobFor(hookOf('dns', {}), place, {});
    expect(job.spec).toMatchObject({ suspend: true, backoffLimit: 0 });
    expect(podOf(job)).toMatchObject({ restartPolicy: 'Never', automountServiceAccountToken: false });
    expect(podOf(jobFor(full, place, {}))).toMatchObject({
      serviceAccountName: 'dns',
      automountServiceAccountToken: true,
      containers: [{ env: [secret] }],
    });
  });

  test('asks the descheduler to leave its pod alone', () => {
    const { annotations } = jobFor(full, place, {}).spec!.template!.metadata!;
    expect(annotations).toHaveProperty(['descheduler.alpha.kubernetes.io/prefer-no-eviction']);
  });

  test('in a drill’s namespace names no account or Secret that its author chose', () => {
    const job = jobFor(full, { ...place, isolatedIn: 'drill' }, {});
    expect(job.metadata!.namespace).toBe('drill');
    expect(podOf(job)).toMatchObject({ serviceAccountName: undefined, automountServiceAccountToken: false });
    expect(JSON.stringify(job)).not.toMatch(/cloud-init|registry/);
  });

  test('gets the facts as they are, and not as references to other variables', () => {
    const [container] = podOf(jobFor(full, place, { SR_TARGET: '$(TOKEN) $$' })).containers!;
    expect(container!.env![0]).toEqual({ name: 'SR_TARGET', value: '$$(TOKEN) $$$$' });
  });
});

describe('its end', () => {
  const job = (type?: string, reason?: string) => ({
    metadata: { name: 'job' },
    status: { conditions: type ? [{ type, status: 'True', reason, message: 'Backoff limit' }] : [] },
  });
  const pod = (state: object, deletionTimestamp?: string): any => ({
    metadata: { name: 'pod', deletionTimestamp },
    status: {
      containerStatuses: [
        { name: 'sidecar', state: { running: {} } },
        { name: 'hook', state },
      ],
    },
  });

  test.each([
    ['Succeeded', job(), pod({ terminated: { exitCode: 0 } })],
    ['Succeeded', job('Complete'), undefined],
    ['ExitCode', job(), pod({ terminated: { exitCode: 137, reason: 'OOMKilled' } })],
    ['PodDeleted', job(), pod({ terminated: { exitCode: 0 } }, '2027-01-01T00:00:00Z')],
    ['TimedOut', job('FailureTarget', 'DeadlineExceeded'), pod({ terminated: { exitCode: 0 } })],
    ['TimedOut', job(), { metadata: { name: 'pod' }, status: { reason: 'DeadlineExceeded' } }],
    ['JobFailed', job('Failed'), undefined],
    [undefined, job(), pod({ running: {} })],
  ])('is %s', (expected, job, pod) => {
    const ending = endingOf(job, pod);
    expect(ending?.reason ?? ending?.state).toBe(expected);
  });

  test('a pod that cannot start says why', () => {
    expect(progressOf(pod({ waiting: { reason: 'ErrImagePull', message: 'no such tag' } }))).toBe(
      'Its pod has not started: ErrImagePull: no such tag.',
    );
  });
});

test('a log keeps its last lines, within 2 KiB and as plain text', () => {
  expect(lastLines('', 5)).toEqual([]);
  expect(lastLines('a\r\n\u001b[31mb\u001b[0m\tc\u0007\u202e\n', 5)).toEqual(['a', 'b\tc  ']);
  const kept = lastLines(`${`${'😀'.repeat(5000)}\n`.repeat(49)}last`, 50);
  expect(kept.at(-1)).toBe('last');
  expect(Buffer.byteLength(kept.join(''))).toBeLessThanOrEqual(2048);
  expect(lastLines(`a${'😀'.repeat(5000)}`, 1)[0]).toMatch(/😀…$/u);
});

test('at a site an author has none of the names or groups of that site’s own users', () => {
  const stamp = {
    [HookAnnotations.author]: 'kube:admin',
    [HookAnnotations.authorGroups]: 'system:masters\ndba',
  };
  const hook = hookOf('dns', {}, stamp);
  expect(subjectAt('quorum', hook)).toEqual({ user: 'kube:admin', groups: ['system:masters', 'dba'] });
  expect(subjectAt('cluster1', hook)).toEqual({
    user: 'site-recovery:dr-test:user:kube:admin',
    groups: [
      'site-recovery:dr-test:authors',
      'site-recovery:dr-test:group:system:masters',
      'site-recovery:dr-test:group:dba',
    ],
  });
});
