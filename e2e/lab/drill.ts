import { gunzipSync } from 'node:zlib';
import {
  DEFAULT_STORAGE,
  DRBDResource,
  otherCluster,
  VirtualMachine,
  ZONE_CONFIG_MAP,
  type ClusterId,
  type VmRef,
} from '@site-recovery/api';
import { GateHolds, gateName, gatePath } from '@site-recovery/drbd';
import { ConfigMap, PersistentVolumeClaim } from '@site-recovery/kube';
import { RECORD_AREA_BYTES, RECORD_BYTES, RECORD_MARK } from '@site-recovery/sandbox/lab';
import { expect } from 'vitest';
import type { Application } from '../disasters';
import { Drills } from '../drills';
import type { Estate, Zone } from '../support';
import { drbdChangesDuring } from '../support/drbd-events';
import { DISK_MIB, onNode } from './disks';

/** Each disk of each boot numbers its records in a span of its own, and later boots get higher ones. */
const spanOf = (record: number) => Math.floor(record / 2 ** 30);

/** In the order that they lie in, up to the first gap. `paths` is a shell pattern. */
async function recordsIn(estate: Estate, site: ClusterId, paths: string) {
  const script = `shopt -s nullglob; disks=(${paths})
    dd if="\${disks[0]}" bs=1M skip="$1" count="$2" iflag=direct status=none | gzip -1 | base64 -w0`;
  const areaMib = RECORD_AREA_BYTES / 2 ** 20;
  const area = gunzipSync(
    Buffer.from(await onNode(estate, site, script, DISK_MIB - areaMib, areaMib), 'base64'),
  );
  const records: number[] = [];
  for (let at = 0; area.toString('latin1', at, at + RECORD_MARK.length) === RECORD_MARK; at += RECORD_BYTES)
    records.push(area.readDoubleLE(at + 16));
  return records;
}

async function gatesOf(estate: Estate, site: ClusterId, vm: VmRef) {
  const { spec } = (await estate.clients[site].get(DRBDResource, vm))!;
  return spec.volumes.filter((it) => !it.holdsState).map(({ number }) => gateName(spec.resourceName, number));
}

/** As the copy's own pod sees its disks. */
async function recordsOfCopy(estate: Estate, site: ClusterId, copy: VmRef) {
  const { spec } = (await estate.clients[site].get(VirtualMachine, copy))!;
  const claims = spec.template.spec.volumes!.map(async ({ persistentVolumeClaim }) => {
    const claim = await estate.clients[site].get(PersistentVolumeClaim, {
      ...copy,
      name: persistentVolumeClaim!.claimName,
    });
    const [pods, name] = ['/var/lib/kubelet/pods/*', claim!.spec!.volumeName];
    return recordsIn(
      estate,
      site,
      `${pods}/volumeDevices/*/${name} ${pods}/volumes/*/${name}/mount/disk.im[g]`,
    );
  });
  return Promise.all(claims);
}

/** Drills an application of one VM, which writes to its two disks in turn at `active`. */
export async function expectConsistentDrill(app: Application, active: ClusterId) {
  const { estate, zone } = app;
  const [vm, standby] = [app.vms[0]!, otherCluster(active)];
  const drills = new Drills(estate, zone);
  const replicaAt = async (site: ClusterId) =>
    Promise.all((await gatesOf(estate, site, vm)).map((gate) => recordsIn(estate, site, gatePath(gate))));
  await estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: { drillHoldLimit: '8s' } });

  const events = await drbdChangesDuring(estate, async () => {
    const before = await replicaAt(standby);
    const drill = await drills.request(app.name, { cleanupPolicy: 'Manual' });
    const { testNamespace, writePauseSeconds } = await drills.expectSuccess(drill);
    console.info(`The drill at ${standby} paused writes for ${writePauseSeconds} s.`);
    const copy = { namespace: testNamespace!, name: vm.name };
    await Promise.all([estate.waitForWrites(copy, 4), app.waitForWrites(4)]);

    const [copied, production, replica] = await Promise.all([
      recordsOfCopy(estate, standby, copy),
      replicaAt(active),
      replicaAt(standby),
    ]);
    const sinceBoot = copied.map((records, disk) => {
      const ownSpan = spanOf(records.at(-1)!);
      const inherited = records.filter((record) => spanOf(record) !== ownSpan);
      expect(inherited.length).toBeGreaterThanOrEqual(before[disk]!.length);
      for (const original of [production[disk]!, replica[disk]!]) {
        expect(inherited).toEqual(original.slice(0, inherited.length));
        expect(original.length).toBeGreaterThan(inherited.length);
        expect(original.filter((record) => spanOf(record) === ownSpan)).toEqual([]);
      }
      const run = inherited.filter((record) => spanOf(record) === spanOf(inherited.at(-1)!));
      expect(run).toEqual(run.map((_, index) => spanOf(run[0]!) * 2 ** 30 + index));
      return run.length;
    });
    expect(sinceBoot).toHaveLength(2);
    expect(sinceBoot[0]! - sinceBoot[1]!).toBeOneOf([0, 1]);

    await drills.edit(drill, { cleanupPolicy: 'Automatic' });
    await drills.expectCleaned(drill);
  });
  expect(events).toEqual([]);
  await app.expectPromisesKept();
}

/** Closes the standby's gates as an agent does, and then hangs as one might. */
export async function expectAbandonedHoldToEnd(app: Application, active: ClusterId) {
  const { estate } = app;
  const holds = new GateHolds(estate.machines[otherCluster(active)][0]!.host);
  const gates = await gatesOf(estate, otherCluster(active), app.vms[0]!);
  const events = await drbdChangesDuring(estate, async () => {
    const dismiss = await holds.postKeeper(gates, 5000);
    await holds.close(gates);
    expect((await holds.closed()).sort()).toEqual(gates);
    await app.waitForWrites(4);
    expect(await holds.closed()).toEqual([]);
    await dismiss();
  });
  expect(events).toEqual([]);
}

/** The agent is stopped whenever it comes back, so that nothing but its keeper can open the gates. */
export async function expectPauseToEndWithoutAgent(
  estate: Estate,
  zone: Zone,
  group: string,
  standby: ClusterId,
) {
  const drills = new Drills(estate, zone);
  const script = `
    agents() { grep -ls "drbd-node-agent[.]mjs" /proc/*/cmdline | cut -d/ -f3 || true; }
    closed() { dmsetup info --columns --noheadings --options suspended | grep -c Suspended >/dev/null; }
    # A reader's lock lets the agent check the pool, and keeps its snapshots waiting.
    # An LVM command that ends between the opening and the locking deletes the file, and the lock then binds nobody.
    lock=/run/lock/lvm/V_$1
    until exec 9>>$lock && flock --shared 9 && [ $lock -ef /proc/self/fd/9 ]; do :; done
    until closed; do sleep 0.3; done
    kill -KILL $(agents)
    while closed; do kill -STOP $(agents) 2>/dev/null || true; sleep 0.3; done
    kill -CONT $(agents) 2>/dev/null || true`;
  const drill = await drills.request(group);
  await drills.waitFor(drill, 'to prepare', ({ startedAt }) => startedAt);
  const events = await drbdChangesDuring(
    estate,
    async () => void (await onNode(estate, standby, script, DEFAULT_STORAGE.volumeGroup)),
  );
  expect(events).toEqual([]);
  await drills.expectFailure(drill, 'HoldInterrupted', /restarted during the hold/);
  await drills.expectCleaned(drill);
}
