import { mkdir } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { listenInFolder } from '../system/net';
import { waitFor } from '../system/wait';
import { localHost } from './socket-host';
import { SOCKET_VARIABLE } from './socket-protocol';
import { serveHost } from './socket-server';
import { startRig, type Rig } from './test/rig';

describe('a simulated machine', () => {
  it.each([
    'drbdadm pause-sync r01',
    'drbdadm secondary --discard-my-data r01',
    'drbdsetup events2 --full all',
    'lvcreate --size 1G -n thick site-recovery',
    'dmsetup create gate --table "0 8 zero"',
    'losetup --all',
  ])('refuses what it does not simulate: %s', async (commandLine) => {
    const { a } = await startRig();
    const { exitCode, stderr } = await a.run(commandLine);
    expect(exitCode).not.toBe(0);
    expect(stderr).toContain('not simulated');
  });

  it.each([
    [
      { disk: 'fencing resource-and-stonith;' },
      /drbd.conf:4: Parse error: .* expected,\n\tbut got 'fencing'/,
    ],
    [{ net: 'ping-int 121;' }, /ping-int 121 => out of range/],
    [{ net: 'timeout 5' }, /Parse error/],
  ])('refuses a resource file with %j', async (options, message) => {
    const { a } = await startRig();
    await a.configure(options);
    expect(await a.run('drbdadm up r01')).toMatchObject({
      exitCode: 10,
      stderr: expect.stringMatching(message),
    });
  });

  it.each(['vgmknodes site-recovery/r01_0', 'lvchange --refresh site-recovery/r01_0'])(
    'mends a missing device file by %s',
    async (commandLine) => {
      const { a } = await startRig();
      await a.createVolumes();
      await a.host.remove('/dev/site-recovery/r01_0');
      await a.ok(commandLine);
      expect(await a.host.stat('/dev/site-recovery/r01_0')).toMatchObject({ type: 'block-device' });
    },
  );

  it('keeps only what is on disk when it loses power', async () => {
    const { a } = await startRig();
    const bootId = await a.host.readFile('/proc/sys/kernel/random/boot_id');
    await a.createVolumes();
    await a.ok('dmsetup create gate --table "0 8 linear /dev/site-recovery/r01_0 0"');
    for (const folder of ['/var/lib/site-recovery', '/run']) await a.host.writeFile(`${folder}/note`, 'kept');

    const interrupted = expect(a.run('dmsetup table')).rejects.toThrow('EHOSTDOWN');
    await a.machine.powerOff();
    await interrupted;
    await expect(a.host.list('/')).rejects.toThrow('EHOSTDOWN');
    await a.machine.powerOn();

    expect(await a.host.readFile('/var/lib/site-recovery/note')).toBe('kept');
    expect(await a.host.readFile('/run/note')).toBeUndefined();
    expect(await a.host.readFile('/proc/sys/kernel/random/boot_id')).not.toBe(bootId);
    expect(await a.host.stat('/dev/site-recovery/r01_0')).toMatchObject({ type: 'block-device' });
    expect(await a.host.stat('/dev/mapper/gate')).toBeUndefined();
  });

  it.each([
    ['a whole disk', 64 * 2 ** 20, false],
    ['half a disk', 32 * 2 ** 20, true],
  ])('copies %s with dd', async (_, count, torn) => {
    const rig = await startRig();
    const { a } = rig;
    const [from, to] = ['/dev/site-recovery/r01_0', '/dev/site-recovery/copy'];
    await a.createVolumes();
    await a.ok('lvcreate -V 64M -T site-recovery/thinpool -n copy');
    await (await a.startGuest({ localPath: from })).stop();
    await a.ok(
      `dd if=${from} of=${to} count=${count} bs=4M iflag=count_bytes,fullblock conv=nocreat,notrunc,fsync status=none`,
    );

    await a.startGuest({ localPath: to });
    const { acknowledged, lost } = await rig.writes();
    expect(lost).toBe(torn ? acknowledged : 0);
  });

  it('restores a claim to the moment of its snapshot, and loses everything with a deleted one', async () => {
    const rig = await startRig();
    const storage = rig.hardware.storage.cluster1;
    const volume = { mode: 'Block', sizeBytes: 2 ** 30 } as const;
    await storage.createVolume('disk', volume);
    const guest = await rig.a.startGuest({ csiHandle: 'disk' });
    await rig.moreWrites();
    await guest.stop();
    const atSnapshot = (await rig.writes()).acknowledged;
    await storage.createSnapshot('snapshot', 'disk');
    await (await rig.a.startGuest({ csiHandle: 'disk' })).stop();
    const atEnd = (await rig.writes()).acknowledged;

    await storage.createVolume('restored', { ...volume, fromSnapshot: 'snapshot' });
    await (await rig.a.startGuest({ csiHandle: 'restored' })).stop();
    const { acknowledged, lost } = await rig.writes();
    expect(lost).toBe(atEnd - atSnapshot);
    expect(lost).toBeGreaterThan(0);

    await storage.deleteVolume('restored');
    expect(await rig.writes()).toMatchObject({ lost: acknowledged });
  });
});

describe('the agent’s socket', () => {
  /** The socket lies deeper than a socket's path may be long. */
  async function connectAgent({ dir, a }: Rig) {
    const deep = join(dir, 'd'.repeat(150));
    await mkdir(deep);
    const server = createServer((socket) => serveHost(a.host, socket));
    const listener = await listenInFolder(server, deep, 'machine.sock');
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv(SOCKET_VARIABLE, join(deep, 'machine.sock'));
    return { host: localHost(), kill: () => listener.close() };
  }

  it('carries results, errors and streams', async () => {
    const rig = await startRig();
    const { host, kill } = await connectAgent(rig);
    await host.writeFile('/var/lib/site-recovery/a/b', 'line\nline');
    expect(await host.readFile('/var/lib/site-recovery/a/b')).toBe('line\nline');
    expect(await host.stat('/missing')).toBeUndefined();
    await expect(host.run('parted', [], { timeoutMs: 1000 })).rejects.toMatchObject({ code: 'ENOENT' });

    const stop = new AbortController();
    const lines: string[] = [];
    for await (const line of host.follow('drbdsetup', ['events2', 'all'], stop.signal)) {
      lines.push(line);
      if (line === 'exists -') await rig.connect();
      if (line.includes('connection:Connected')) stop.abort();
    }
    expect(lines[1]).toBe(
      'create resource name:r01 role:Secondary suspended:no force-io-failures:no may_promote:no promotion_score:0',
    );
    await kill();
  });

  it('frees a killed agent’s ports, and lets its command finish', async () => {
    const rig = await startRig();
    const { a, b } = rig;
    const { host, kill } = await connectAgent(rig);
    const endpoint = { address: a.machine.address, port: 7500 };
    const dial = () => b.host.dial(endpoint, { timeoutMs: 50 });
    await host.listen(endpoint);
    await dial();
    await expect(host.listen(endpoint)).rejects.toMatchObject({ code: 'EADDRINUSE' });

    await rig.pair();
    await a.drbdadm('secondary', 'disconnect');
    await a.host.remove(`${a.folder}/promotion`);
    await a.host.writeFile(`${a.folder}/calls/.keep`, '');
    const promotion = host.run('drbdadm', ['-c', '/var/lib/site-recovery/drbd.conf', 'primary', 'r01'], {
      timeoutMs: 20_000,
    });
    const abandoned = expect(promotion).rejects.toThrow('gone');
    await waitFor(
      'the handler',
      () => a.host.list(`${a.folder}/calls`),
      (calls) => calls.length > 1,
    );
    await kill();
    await abandoned;

    await a.witnessSays('granted');
    await a.until({ role: 'Primary' });
    await expect(dial()).rejects.toMatchObject({ code: 'ECONNREFUSED' });
    await rig.hardware.setReplicationLink(false);
    await expect(dial()).rejects.toMatchObject({ code: 'ETIMEDOUT' });
  });
});
