import { describe, expect, it, vi } from 'vitest';
import { Drbd } from './drbd';
import type { CommandResult, Host } from './host';
import type { ResourceStatus } from './kernel-state';
import { Lvm } from './lvm';
import { createRunner } from './runner';

const RESOURCE = 'sr-0123456789abcdef';

function hostAnswering(answer: (line: string) => Partial<CommandResult> | Promise<Partial<CommandResult>>) {
  const lines: string[] = [];
  const run: Host['run'] = async (program, args) => {
    const line = [program, ...args].join(' ').replace(/ -c \S+/, '');
    lines.push(line);
    return { exitCode: 0, stdout: '', stderr: '', ...(await answer(line)) };
  };
  return { lines, host: { run } as Host };
}

describe('the runner', () => {
  it('bounds concurrency, but a blocked command gives up its turn', async () => {
    vi.useFakeTimers();
    const { host, lines } = hostAnswering((line) => (line === 'blocked' ? new Promise(() => undefined) : {}));
    const run = createRunner(host, { concurrency: 2, timeoutMs: 60_000, turnMs: 3_000 });
    void run('blocked', []);
    void run('blocked', []);
    void run('quick', []);
    await vi.advanceTimersByTimeAsync(2_999);
    expect(lines).not.toContain('quick');
    await vi.advanceTimersByTimeAsync(2);
    expect(lines).toContain('quick');
    vi.useRealTimers();
  });

  it('keeps the shared secret out of errors', async () => {
    const stderr = `Command 'drbdsetup new-peer r 1 --shared-secret=hunter2 --protocol=C' terminated\nshared-secret "hunter2";`;
    const error = await new Drbd(hostAnswering(() => ({ exitCode: 10, stderr })).host)
      .adjust(RESOURCE)
      .catch((e) => e);
    expect(error.message).toContain(`drbdadm adjust ${RESOURCE} exited with 10`);
    expect(error.message + error.stderr).not.toContain('hunter2');
  });
});

describe('DRBD', () => {
  it('never answers a fresh read with one that had already begun', async () => {
    const answers: ((result: Partial<CommandResult>) => void)[] = [];
    const drbd = new Drbd(hostAnswering(() => new Promise((answer) => answers.push(answer))).host);
    const dump = (role: string) => ({ stdout: `exists resource name:r role:${role}\nexists -\n` });
    const first = drbd.freshState();
    await vi.waitUntil(() => answers.length === 1);
    const later = [drbd.freshState(), drbd.freshState()];
    answers[0]!(dump('Secondary'));
    await vi.waitUntil(() => answers.length === 2);
    answers[1]!(dump('Primary'));
    const roles = (await Promise.all([first, ...later])).map((state) => state.get('r')?.role);
    expect(roles).toEqual(['Secondary', 'Primary', 'Primary']);
  });

  const frozen = {
    name: RESOURCE,
    frozen: true,
    connection: 'Connecting',
    volumes: [7, 8].map((minor) => ({ minor, disk: 'UpToDate' })),
  } as ResourceStatus;

  it('8.4 lifts a freeze only once the link and every disk are gone', async () => {
    const { host, lines } = hostAnswering(() => ({}));
    await new Drbd(host).forceDemote(frozen, '8.4');
    expect(lines).toEqual([
      `drbdadm disconnect --force ${RESOURCE}`,
      'drbdsetup detach /dev/drbd7 --force',
      'drbdsetup detach /dev/drbd8 --force',
      `drbdadm resume-io ${RESOURCE}`,
      `drbdadm secondary ${RESOURCE}`,
    ]);

    const failing = hostAnswering((line) => ({ exitCode: line.includes('drbd8') ? 10 : 0 }));
    await expect(new Drbd(failing.host).forceDemote(frozen, '8.4')).rejects.toThrow('detach');
    expect(failing.lines.join()).not.toContain('resume-io');
  });

  it.for([
    ['version: 9.3.3 (api:2/proto:118-123)', { version: '9.3.3', dialect: '9' }],
    ['version: 10.0.0a1 (api:2)', { version: '10.0.0a1', dialect: '9' }],
    ['version: 8.4.11 (api:1/proto:86-101)', { version: '8.4.11', dialect: '8.4' }],
    ['version: 8.3.16 (api:88)', { version: '8.3.16' }],
    [undefined, undefined],
  ] as const)('reads the module’s version from %s', async ([text, version]) => {
    const host = { readFile: async () => text } as unknown as Host;
    expect(await new Drbd(host).moduleVersion()).toEqual(version);
  });
});

it('LVM reads only the disks beneath the host’s thin pools, and none while there is no pool', async () => {
  const uuid = (group: string, layer = '') => `LVM-${group.repeat(32)}${'0'.repeat(32)}${layer}`;
  const others = [
    'mpatha|dm-0|sdx,sdy|mpath-3600',
    `host-root|dm-1|sda2|${uuid('h')}`,
    `${RESOURCE}-gate-0|dm-2|rbd0|`,
    `guest-pool_tdata|dm-3|dm-2|${uuid('g', '-tdata')}`,
  ];
  const pool = [
    `vg-pool_tdata|dm-4|sdb,dm-9|${uuid('a', '-tdata')}`,
    `vg-pool_tmeta|dm-5|sdc|${uuid('a', '-tmeta')}`,
    `vg-pool-tpool|dm-6|dm-4,dm-5|${uuid('a', '-tpool')}`,
  ];
  const scopes = async (mapped: string[]) => {
    const { host, lines } = hostAnswering((line) => ({
      stdout: line.startsWith('dmsetup') ? mapped.join('\n') : '{"report":[]}',
    }));
    await new Lvm({ ...host, readFile: async () => undefined, writeFile: async () => undefined }).list();
    return lines.filter((line) => line.startsWith('lvs')).map((line) => /--devices (\S+)/.exec(line)?.[1]);
  };
  expect(await scopes(others)).toEqual([]);
  expect(new Set(await scopes([...others, ...pool]))).toEqual(new Set(['/dev/sdb,/dev/dm-9,/dev/sdc']));
});

it('LVM is never given a name that could be read as an option or a path', async () => {
  const { host, lines } = hostAnswering(() => ({}));
  for (const volumeGroup of ['--force', '../vg', 'a b', '']) {
    await expect(new Lvm(host).remove([{ volumeGroup, name: 'lv' }])).rejects.toThrow('not a name');
  }
  expect(lines).toEqual([]);
});
